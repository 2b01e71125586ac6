import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDir } from '../src/util/cache-dir';
import { removeFolder } from '../src/util/drafts';
import { RELEASES } from '../test/support/mirror';
import { type Command, measure } from './measure';
import { MAIN_RELEASE, tsx, type Workspace } from './workspace';

export interface Row {
  readonly name: string;
  /** The largest share of the baseline's time that it should take. */
  readonly target?: number;
  /** @default - the main release */
  readonly release?: string;
  /** Sets the scene, unmeasured, before each run. */
  prepare(workspace: Workspace): Promise<Command>;
}

const MAIN = 'src/main.ts';
const OWN = 'bench/installation.ts';
const NOTEBOOKS = 'examples/notebooks-only/main.ts';
const NPM_SYNTH = ['npm', 'run', 'synth'] as const;

const render = (w: Workspace, dist: string): Command => w.cli('render', dist, '--out', join(w.folder, 'rendered'));

const coldRender =
  (program: string): Row['prepare'] =>
  async (w) => {
    const command = render(w, await w.dist(program));
    removeFolder(cacheDir('builds'));
    return command;
  };

/** A program's folder, with its builds in the cache. */
async function warm(w: Workspace, ...program: string[]): Promise<string> {
  const dist = await w.dist(...program);
  await measure(render(w, dist));
  return dist;
}

const sized = (kind: string, count: number): Row => ({
  name: `synth, ${count.toLocaleString('en')} ${kind === 'objects' ? 'added objects' : kind}`,
  prepare: async (w) => w.synth(tsx(OWN, kind, String(count))),
});

export const ROWS: readonly Row[] = [
  { name: '`npm run synth`', target: 0.2, prepare: (w) => w.once(w.synth(NPM_SYNTH)) },
  {
    name: '`npm run synth`, first run',
    // tsx keeps what it compiled in the temporary folder.
    prepare: async (w) => w.synth(NPM_SYNTH, undefined, { TMPDIR: mkdtempSync(join(w.folder, 'tmp-')) }),
  },
  {
    name: 'synth, cold, production example, which is rendered',
    target: 0.5,
    prepare: async (w) => {
      const command = await w.once(w.synth(tsx('examples/production/main.ts')));
      removeFolder(cacheDir('builds'));
      return command;
    },
  },
  {
    name: '`npx cdk8s synth`',
    prepare: async (w) =>
      w.synth(['npx', 'cdk8s', 'synth', '--output', join(w.folder, 'cdk8s')], 'cdk8s', {
        CDK8S_CHECK_UPGRADE: 'false',
      }),
  },
  { name: 'synth, notebooks only', prepare: (w) => w.once(w.synth(tsx(NOTEBOOKS))) },
  { name: '`render`, cold, notebooks only', prepare: coldRender(NOTEBOOKS) },
  ...RELEASES.filter((release) => release !== MAIN_RELEASE).flatMap((release): Row[] => [
    { name: `synth, ${release}`, target: 0.2, release, prepare: (w) => w.once(w.synth(NPM_SYNTH)) },
    { name: `\`render\`, cold, ${release}`, target: 0.5, release, prepare: coldRender(MAIN) },
  ]),
  { name: '`render`, cold', target: 0.5, prepare: coldRender(MAIN) },
  {
    name: '`render`, Pipelines changed',
    target: 0.2,
    prepare: async (w) => {
      await warm(w, MAIN);
      await measure(w.synth(tsx(OWN, 'change'), 'changed'));
      return render(w, join(w.folder, 'changed'));
    },
  },
  { name: '`render`, nothing changed', target: 0.1, prepare: async (w) => render(w, await warm(w, MAIN)) },
  {
    name: 'synth, `rendered` delivery, warm',
    prepare: async (w) => {
      await warm(w, MAIN);
      return w.synth(tsx(MAIN), undefined, { KUBEFLOW_DELIVERY: 'rendered' });
    },
  },
  { name: '`check`, warm', target: 0.5, prepare: async (w) => w.cli('check', await warm(w, MAIN)) },
  {
    name: '`diff`, warm',
    target: 0.5,
    prepare: async (w) => w.cli('diff', await warm(w, MAIN), await warm(w, OWN, 'change')),
  },
  {
    name: '`explain`',
    target: 0.05,
    prepare: async (w) => w.cli('explain', 'Deployment/ml-pipeline', '--dist', await w.dist(MAIN)),
  },
  { name: '`images`', target: 0.05, prepare: async (w) => w.cli('images', await warm(w, MAIN)) },
  { name: '`--help`', target: 0.05, prepare: async (w) => w.cli('--help') },
  {
    name: '`--help` through `npx`, in this checkout',
    prepare: (w) => w.once({ argv: ['npx', 'cdk8s-kubeflow', '--help'] }),
  },
  sized('profiles', 100),
  sized('profiles', 1000),
  sized('objects', 1000),
  sized('objects', 10_000),
  sized('clusters', 10),
  sized('clusters', 100),
  {
    name: 'synth, cold, rendered fleet of 30 different clusters',
    prepare: async (w) => {
      removeFolder(cacheDir('builds'));
      return w.synth(tsx(OWN, 'different', '30'));
    },
  },
  { name: '`check`, that fleet', prepare: async (w) => w.cli('check', await w.dist(OWN, 'different', '30')) },
  // 6,300 more objects make ten times as many.
  {
    name: '`check`, ten times the objects',
    prepare: async (w) => w.cli('check', await w.dist(OWN, 'objects', '6300')),
  },
  {
    name: '`diff`, ten times the objects, the added ones all changed',
    prepare: async (w) => w.cli('diff', await w.dist(OWN, 'objects', '6300'), await w.dist(OWN, 'objects', '6301')),
  },
];
