// An install made upstream's way is taken over, as docs/migrating.md says. The tests build on each other.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ApiObject } from 'cdk8s';
import { parseKey } from '../../../src/kubernetes/identity';
import { diff } from '../../../src/review/diff/diff';
import { readInput } from '../../../src/review/input';
import { runUpstreamLoop } from '../../lab/upstream-loop';
import { mirrorDir } from '../../support/mirror';
import { nodeArgs, ROOT } from '../../support/scripts';
import { expectNoDrift } from '../support/install';
import { MINUTES, useSite } from '../support/site';

jest.setTimeout(12 * MINUTES);

const site = useSite();
const TEAM = { name: 'team', owner: 'admin@example.com' };
const components = { only: ['pipelines', 'katib', 'poddefaults'] as const };
const props = {
  components,
  waves: 'compact' as const,
  repairs: { 'immutable-fields': false },
  profiles: [{ ...TEAM, quota: { cpu: '8' } }],
};
/** These get a label that the program does not carry over. Argo CD applies the last server-side. */
const PATCHED = [
  ['ClusterRole', 'kubeflow-edit'],
  ['Namespace', 'auth'],
  ['CustomResourceDefinition', 'profiles.kubeflow.org'],
];
const labelled = () =>
  site().lab.kubectl(['get', PATCHED.map(([kind]) => kind).join(), '--selector=former', '--output=name']);
const listOf = (items: object[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

/** Upstream's example with just those components, already built. */
async function buildUpstream(): Promise<string> {
  const { lab } = site();
  const [folder, result] = [lab.scratchDir(), lab.scratchDir()];
  const example = readFileSync(join(mirrorDir(), 'example/kustomization.yaml'), 'utf8')
    .replace(/^- \.\..*(knative|cluster-local|notebooks|trainer|kserve|spark|hub).*$/gm, '')
    .replaceAll('- ../', `- ${relative(folder, mirrorDir())}/`);
  const patches = PATCHED.map(([kind, name]) => ({
    target: { kind, name },
    patch: JSON.stringify({ apiVersion: 'v1', kind, metadata: { name, labels: { former: 'patch' } } }),
  }));
  writeFileSync(join(folder, 'kustomization.yaml'), `${example}\npatches: ${JSON.stringify(patches)}\n`);
  mkdirSync(join(result, 'example'));
  writeFileSync(join(result, 'example/kustomization.yaml'), 'resources: [all.yaml]\nsortOptions: { order: fifo }\n');
  const built = await lab.run('kustomize', ['build', folder, '--output', join(result, 'example/all.yaml')]);
  expect(built).toMatchObject({ code: 0 });
  return result;
}

let upstream: string;
let uids: Record<string, string>;
let formerPods: Set<string>;

test("bootstrap refuses to lose a quota, to change a selector, or to keep upstream's passwords", async () => {
  const { lab } = site();
  upstream = await buildUpstream();
  await runUpstreamLoop(lab, undefined, upstream);
  expect((await labelled()).trim().split('\n')).toHaveLength(PATCHED.length);
  await lab.apply({
    apiVersion: 'kubeflow.org/v1',
    kind: 'Profile',
    metadata: { name: TEAM.name },
    spec: { owner: { kind: 'User', name: TEAM.owner }, resourceQuotaSpec: { hard: { cpu: '8' } } },
  });
  site().publish({ components, profiles: [TEAM] });
  expect((await site().report('bootstrap', '--yes')).problems).toEqual([
    ...Array(4).fill(expect.stringContaining('cdk8s-kubeflow rotate')),
    expect.stringMatching(/selector of .*profiles-deployment.*'immutable-fields': false/),
    expect.stringContaining('The Profile team has the quota cpu: 8'),
  ]);
});

test('it converges, with all data in place', async () => {
  const { lab, dist } = site();
  const commit = site().publish(props);
  uids = await site().dataUids();
  formerPods = new Set((await lab.list('v1/pods')).map(({ metadata }) => metadata.uid!));
  const rotation = await lab.run(
    process.execPath,
    [...nodeArgs('src/cli/main.ts'), 'rotate', 'dex-oidc-client', dist, '--yes'],
    { cwd: ROOT },
  );
  expect(rotation).toMatchObject({ code: 0 });
  // No server runs here to take a password from "rotate", so these go the way by hand, which restarts nothing.
  const change = (name: string, stringData: object) =>
    lab.kubectl(['patch', '--namespace=kubeflow', 'secret', name, `--patch=${JSON.stringify({ stringData })}`]);
  await change('mysql-secret', { password: 'changedByHand' });
  await change('katib-mysql-secrets', { MYSQL_ROOT_PASSWORD: 'changedByHand' });
  await lab.kubectl(['delete', '--namespace=kubeflow', 'secret', 'mlpipeline-minio-artifact']);

  const since = Date.now();
  expect(await site().bootstrap()).toMatchObject({ warnings: [] });
  await site().converged(commit, 8 * MINUTES);
  expect(lab.refusedWrites().filter(({ time }) => time > since)).toEqual([]);
  expect(await site().dataUids()).toMatchObject(uids);
  expect(await site().bootstrap()).toMatchObject({ warnings: [], steps: [] });
});

test('no pod still has a former credential', async () => {
  const { lab, plan } = site();
  const readers = (await lab.list('v1/pods')).filter(({ metadata, spec }) =>
    plan.credentials.some(
      ({ namespace, name }) => namespace === metadata.namespace && JSON.stringify(spec).includes(`"name":"${name}"`),
    ),
  );
  expect(readers.length).toBeGreaterThan(8);
  expect(readers.filter(({ metadata }) => formerPods.has(metadata.uid!)).map(({ metadata }) => metadata.name)).toEqual(
    [],
  );
});

test('the objects are as if they had been made from Git', async () => {
  const { lab, dist } = site();
  const kinds =
    /^(Deployment|StatefulSet|DaemonSet|ConfigMap|Service|NetworkPolicy|Role|Certificate|\w+Policy|VirtualService|Profile)$/;
  const input = listOf(
    (await readInput(dist)).objects.map(({ manifest }) => manifest).filter(({ kind }) => kinds.test(kind)),
  );
  const read = async (...args: string[]) => {
    const output = await lab.kubectl([...args, '--filename=-', '--output=json'], { input });
    // replace prints the objects one after the other.
    const objects = JSON.parse(`[${output.replace(/^\}\n\{/gm, '},{')}]`).flatMap((each: any) => each.items ?? each);
    return objects.map(({ kind, metadata, spec, data, rules }: any) => {
      const { 'kubectl.kubernetes.io/restartedAt': _restarted, ...annotations } =
        spec?.template?.metadata?.annotations ?? {};
      if (spec?.template) spec.template.metadata.annotations = annotations;
      return { kind, name: metadata.name, labels: metadata.labels, spec, data, rules };
    });
  };
  const live = await read('get');
  expect(live.length).toBeGreaterThan(80);
  expect(live).toEqual(await read('replace', '--dry-run=server', '--validate=false'));
  await expectNoDrift(site());
});

test('what the comparison shows as removed is gone, and what it says stays is there', async () => {
  const { lab, dist } = site();
  const { objects } = (await diff(join(upstream, 'example/all.yaml'), dist)).installations[0]!;
  const gone = objects.flatMap(({ type, object, renamedFrom }) => (type === 'removed' ? object : (renamedFrom ?? [])));
  expect(await labelled()).toBe('');
  expect(gone).toContain('Secret/auth/dex-passwords');
  for (const { kind, namespace = 'default', name } of gone.map(parseKey))
    expect(await lab.kubectl(['get', kind, name, '--namespace', namespace, '--ignore-not-found'])).toBe('');
  expect(await lab.get('kubeflow.org/v1/profiles', 'kubeflow-user-example-com')).toBeDefined();
});

test('status names what a controller keeps changing, and a contributor from the dashboard', async () => {
  const { lab } = site();
  const rbac = 'rbac.authorization.k8s.io';
  await lab.apply({
    apiVersion: `${rbac}/v1`,
    kind: 'RoleBinding',
    metadata: { namespace: TEAM.name, name: 'guest' },
    roleRef: { apiGroup: rbac, kind: 'ClusterRole', name: 'kubeflow-edit' },
    subjects: [{ apiGroup: rbac, kind: 'User', name: 'guest@example.com' }],
  });
  await site().push(
    props,
    (kubeflow) =>
      new ApiObject(kubeflow.layers.extensions, 'settings', {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        // Kubernetes' publisher puts the real certificate back.
        metadata: { namespace: 'kubeflow', name: 'kube-root-ca.crt' },
        data: { 'ca.crt': 'ours' },
      }),
  );
  const status = await lab.waitFor(
    'status to name the drift',
    async () => {
      const report = await site().report('status');
      return report.obstacles.some(({ cause }: any) => cause === 'drift') && report;
    },
    5 * MINUTES,
  );
  expect(status.obstacles).toContainEqual(
    expect.objectContaining({
      object: 'ConfigMap/kubeflow/kube-root-ca.crt',
      why: expect.stringContaining('data["ca.crt"]'),
      next: expect.stringContaining('Stop what changes it'),
    }),
  );
  expect(status.undeclaredAccess).toEqual([
    { profile: TEAM.name, who: 'guest@example.com', role: 'kubeflow-edit', object: 'RoleBinding/team/guest' },
  ]);
});
