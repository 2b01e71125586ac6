// The installation that the table is about, and those who call it.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubeflowProps } from '../../src';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { unpackFormerVersion } from '../cluster/support/former-version';
import { mirror } from '../support/mirror';
import { nodeArgs, scratchDir } from '../support/process';
import { render } from '../support/render';
import { REPO_URL } from '../support/synth';
import type { Token } from './mesh';
import type { Objects } from './objects';
import { reconciled } from './profile-controller';

export const [TEAM, OTHER_TEAM] = ['team-a', 'team-b'];
const HOST = 'kubeflow.example.org';
const MACHINES = { name: 'ci', issuer: 'https://ci.example.org', audiences: ['kubeflow'] };

export interface Caller {
  /** Its name to the API server. */
  readonly user?: string;
  readonly session?: Token;
  readonly token?: Token;
  /** The profile in which it is a pod, or has a notebook. */
  readonly profile?: string;
  readonly pod?: 'notebook' | 'step';
}

const person = (name: string, profile?: string) => {
  const user = `${name}@example.com`;
  return { user, profile, session: { iss: `https://${HOST}/dex`, sub: name, email: user } };
};
const machine = (user: string, profile: string) => ({
  user,
  profile,
  token: { iss: MACHINES.issuer, aud: 'kubeflow', sub: user },
});
const pod = (kind: Caller['pod'], profile: string) => ({
  user: `system:serviceaccount:${profile}:default-editor`,
  profile,
  pod: kind,
});

/** Roles are those in team-a. A step is a pod without a sidecar, as in a pipeline. */
export const CALLERS = {
  outsider: {},
  loginWithoutProfile: person('stranger'),
  viewer: person('viewer'),
  editor: person('editor', TEAM),
  secondAdmin: person('admin', TEAM),
  owner: person('owner', TEAM),
  otherEditor: person('other-editor', OTHER_TEAM),
  memberMachine: machine('deployer', TEAM),
  otherMachine: machine('other-deployer', OTHER_TEAM),
  ownNotebook: pod('notebook', TEAM),
  ownStep: pod('step', TEAM),
  otherNotebook: pod('notebook', OTHER_TEAM),
  otherStep: pod('step', OTHER_TEAM),
} satisfies Record<string, Caller>;

export type CallerName = keyof typeof CALLERS;

function propsWith(secondAdmin: 'admin' | 'edit') {
  const as = <Role>(role: Role, ...callers: { user: string }[]) => callers.map(({ user }) => ({ user, role }));
  return {
    domain: { host: HOST, tls: { issuer: { name: 'letsencrypt' } }, servingDomain: 'models.example.org' },
    login: { users: [{ email: CALLERS.owner.user }], tokenIssuers: [MACHINES] },
    profiles: [
      {
        name: TEAM,
        owner: CALLERS.owner.user,
        contributors: [
          ...as('view' as const, CALLERS.viewer),
          ...as('edit' as const, CALLERS.editor, CALLERS.memberMachine),
          ...as(secondAdmin, CALLERS.secondAdmin),
        ],
      },
      {
        name: OTHER_TEAM,
        owner: 'other-owner@example.com',
        contributors: as('edit' as const, CALLERS.otherEditor, CALLERS.otherMachine),
      },
    ],
  } satisfies Partial<KubeflowProps>;
}

/** Of the CRDs, which are slow to parse, only those that the table writes to. */
function objectsOf(files: Iterable<readonly [string, string]>): Objects {
  const isWanted = (path: string) => !/\/customresourcedefinition_(?!profiles\.|sparkapplications\.)/.test(path);
  const wanted = [...files].filter(([path]) => path.startsWith('manifests/') && isWanted(path));
  return reconciled(wanted.flatMap(([, text]): any[] => parseYamlDocuments(text)));
}

export function install(release: string, props?: Partial<KubeflowProps>): Objects {
  return objectsOf(render({ release, ...propsWith('admin'), modelRegistry: { profiles: [TEAM] }, ...props }).files);
}

const FORMER_PROGRAM = `import { GitOpsApp, Kubeflow } from './src';
const { files } = new Kubeflow(new GitOpsApp(), 'kubeflow', JSON.parse(process.argv[2])).synthesize();
process.stdout.write(JSON.stringify([...files]));`;

/** The nearest that version 0.2.0 offers, on its default release. It has no second administrator. */
export function installFormerVersion(): Objects {
  const program = join(unpackFormerVersion(scratchDir()), 'program.ts');
  writeFileSync(program, FORMER_PROGRAM);
  const props = {
    ...propsWith('edit'),
    components: { 'model-registry': true },
    argocd: { repoUrl: REPO_URL },
    upstream: mirror('26.03'),
    delivery: 'rendered',
  };
  const options = { encoding: 'utf8', maxBuffer: 500_000_000, env: process.env } as const;
  return objectsOf(JSON.parse(execFileSync(process.execPath, [...nodeArgs(program), JSON.stringify(props)], options)));
}
