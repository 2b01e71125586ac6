// Usage: npm run bench:install -- [ROUTE...] [--pod-seconds N]... [--release NAME]
// Times a first install and two changes by each route, each in a fresh lab, and compares them with upstream's loop.
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import type { Kubeflow, KubeflowProps } from '../../src';
import { formatTable } from '../../src/util/text';
import { type Lab, runUpstreamLoop, startLab } from '../lab';
import { applyOnce } from '../lab/upstream-loop';
import { DEFAULT_RELEASE, mirrorDir } from '../support/mirror';
import { timedInstall } from './support/install';
import { Site } from './support/site';

interface Result {
  /** For each of `MEASURES`. */
  readonly seconds: readonly number[];
  readonly failedApplies: number;
  /** From the one change until nothing is left to do. */
  readonly settled: number;
}

const MEASURES = ['PODS READY', 'DONE', 'ONE MEMBER', 'ONE OBJECT'];
const MEMBER = 'ann@example.com';

const secondsSince = (start: number, end = Date.now()) => (end - start) / 1000;

async function upstream(lab: Lab, release: string): Promise<Result> {
  const { secondsToLastPod, seconds, failedApplies } = await runUpstreamLoop(lab, release);
  const folder = lab.scratchDir();
  const write = (name: string, content: object) => writeFileSync(join(folder, name), JSON.stringify(content));
  const resources = [relative(folder, join(mirrorDir(release), 'example')), 'member.yaml'];
  const pass = async (kustomization: object) => {
    write('kustomization.yaml', kustomization);
    const start = Date.now();
    const { code, stderr } = await applyOnce(lab, folder);
    if (code !== 0) throw new Error(stderr);
    return secondsSince(start);
  };
  write('member.yaml', {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'RoleBinding',
    metadata: { name: 'member', namespace: 'kubeflow-user-example-com' },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'kubeflow-edit' },
    subjects: [{ apiGroup: 'rbac.authorization.k8s.io', kind: 'User', name: MEMBER }],
  });
  const member = await pass({ resources });
  const patch = JSON.stringify({ kind: 'Deployment', metadata: { name: 'any', annotations: { changed: 'later' } } });
  const object = await pass({ resources, patches: [{ target: { kind: 'Deployment', name: 'katib-ui' }, patch }] });
  return { seconds: [secondsToLastPod, seconds, member, object], failedApplies, settled: object };
}

async function ours(lab: Lab, props: Partial<KubeflowProps>): Promise<Result> {
  const site = new Site(lab);
  site.publish(props);
  const { podsReady, green } = await timedInstall(site);

  const contributors = [{ user: MEMBER, role: 'edit' } as const];
  const withMember = { ...props, profiles: [{ name: 'admin', owner: 'admin@example.com', contributors }] };
  /** From the Git webhook until the last of the objects with this name is written, and until all is green. */
  const change = async (name: RegExp, customize?: (kubeflow: Kubeflow) => void) => {
    const commit = site.publish(withMember, customize);
    const start = Date.now();
    await site.notify();
    await site.converged(commit);
    const settled = secondsSince(start);
    const writes = lab.writes().filter((each) => each.time > start && each.actor === 'argocd');
    const [first, ...rest] = writes.filter((each) => name.test(`${each.resource}/${each.name}`));
    if (!first) throw new Error(`Argo CD wrote nothing that matches ${name}.`);
    return { landed: secondsSince(start, (rest.at(-1) ?? first).time), settled };
  };
  const member = await change(/\/user-ann-/);
  const object = await change(/^deployments\/katib-ui$/, (kubeflow) =>
    kubeflow.object('Deployment', 'katib-ui').annotate({ changed: 'later' }),
  );
  return {
    seconds: [podsReady, green, member.landed, object.landed],
    failedApplies: lab.refusedWrites().length,
    settled: object.settled,
  };
}

const ROUTES: Record<string, (lab: Lab, release: string) => Promise<Result>> = {
  upstream,
  'rendered-compact': (lab, release) => ours(lab, { release, waves: 'compact' }),
  rendered: (lab, release) => ours(lab, { release }),
  'linked-compact': (lab, release) => ours(lab, { release, waves: 'compact', delivery: 'linked' }),
  linked: (lab, release) => ours(lab, { release, delivery: 'linked' }),
};

function rowOf(name: string, podSeconds: number, result: Result, loop: Result | undefined) {
  const cells = result.seconds.map(
    (seconds, index) => `${seconds.toFixed(0)} s${loop ? ` (${(seconds / loop.seconds[index]!).toFixed(2)})` : ''}`,
  );
  return [name, `${podSeconds} s`, ...cells, `${result.settled.toFixed(0)} s`, result.failedApplies];
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      'pod-seconds': { type: 'string', multiple: true, default: ['5', '30'] },
      release: { type: 'string', default: DEFAULT_RELEASE },
    },
  });
  const asked = positionals.length > 0 ? positionals : ['upstream', 'rendered-compact'];
  const known = Object.keys(ROUTES);
  if (!asked.every((name) => known.includes(name))) throw new Error(`The routes are ${known.join(', ')}.`);
  if (!values['pod-seconds'].every((text) => /^\d+$/.test(text))) throw new Error('--pod-seconds takes a number.');

  const rows = [];
  for (const podSeconds of values['pod-seconds'].map(Number)) {
    let loop: Result | undefined;
    for (const name of known.filter((each) => asked.includes(each))) {
      const lab = await startLab({ argocd: name !== 'upstream', podSeconds });
      try {
        const result = await ROUTES[name]!(lab, values.release);
        rows.push(rowOf(name, podSeconds, result, loop));
        if (name === 'upstream') loop = result;
        console.error(rows.at(-1)!.join('  '));
      } finally {
        await lab.stop();
      }
    }
  }
  process.stdout.write(formatTable([['ROUTE', 'POD START', ...MEASURES, 'THEN GREEN', 'FAILED APPLIES'], ...rows]));
}

void main();
