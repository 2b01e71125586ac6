import { toYaml } from '../../src/kubernetes/yaml';
import { isGreen, type Lab, startLab } from '../lab';
import { dangersOf } from '../support/diff';
import { ACCEPTED, binding, object, REFUSED, type Update, withSyncOptions, workload } from '../support/updates';

let lab: Lab;
beforeAll(async () => {
  lab = await startLab();
  await lab.apply(
    object('storage.k8s.io/v1', 'StorageClass', 'growing', {
      provisioner: 'example.com/disk',
      allowVolumeExpansion: true,
    }),
  );
});
afterAll(() => lab?.stop());

let count = 0;

/** What the API server says when `kubectl apply`, as Argo CD runs it, takes one version to the other. */
async function applyUpdate([, ...versions]: Update) {
  const suffix = `case-${++count}`;
  const [before, after] = versions.map((manifest) => {
    const isCrd = manifest.kind === 'CustomResourceDefinition';
    return {
      ...manifest,
      metadata: { name: isCrd ? `widgets.${suffix}.example.com` : suffix },
      ...(isCrd && { spec: { ...manifest.spec, group: `${suffix}.example.com` } }),
    };
  });
  const isServerSide = JSON.stringify(versions[0].metadata).includes('ServerSideApply');
  const args = ['apply', '--validate=false', `--server-side=${isServerSide}`, '-f', '-'];
  await lab.kubectl(args, { input: JSON.stringify(before) });
  if (before.kind === 'CustomResourceDefinition') {
    await lab.kubectl(['wait', '--for=condition=Established', `crd/${before.metadata.name}`]);
  }
  // Only a bound claim can change its size at all.
  if (before.kind === 'PersistentVolumeClaim') {
    await lab.kubectl(['wait', '--for=jsonpath={.status.phase}=Bound', `pvc/${suffix}`]);
  }
  return lab.run('kubectl', [...args, '--dry-run=server'], { input: JSON.stringify(after) });
}

test.concurrent('Argo CD recreates just the workload that has the offered line, and a binding by itself', async () => {
  const bystander = workload('Deployment', { app: 'bystander' }, {}, 'bystander');
  const first = [workload('Deployment', { app: 'a' }), bystander, binding('view')];
  const changed = workload('Deployment', { app: 'b' });
  const [danger] = await dangersOf([first[0]], [changed]);
  const second = [withSyncOptions(changed, danger!.code!.split(': ')[1]!), bystander, binding('edit')];

  const syncTo = async (objects: object[]) => {
    const revision = lab.repo.commit({ 'app/all.yaml': toYaml(...objects) }, 'Change');
    await lab.apply({
      ...object('argoproj.io/v1alpha1', 'Application', 'app'),
      metadata: { name: 'app', namespace: 'argocd' },
      spec: {
        project: 'default',
        source: { repoURL: lab.repo.url, path: 'app', targetRevision: revision },
        destination: { server: 'https://kubernetes.default.svc', namespace: 'default' },
        syncPolicy: { automated: { prune: true }, syncOptions: ['PruneLast=true', 'RespectIgnoreDifferences=true'] },
      },
    });
    await lab.waitFor('the sync', async () => {
      const application = await lab.application('app');
      return isGreen(application) && application!.status.operationState?.syncResult?.revision === revision;
    });
    const read = (name: string) => lab.get('apps/v1/deployments', name, 'default');
    const readers = await lab.get('rbac.authorization.k8s.io/v1/rolebindings', 'readers', 'default');
    return { app: (await read('app'))!, bystander: (await read('bystander'))!, readers: readers! };
  };

  const before = await syncTo(first);
  const after = await syncTo(second);
  expect(after.app.spec.selector.matchLabels).toEqual({ app: 'b' });
  expect(after.app.metadata.uid).not.toBe(before.app.metadata.uid);
  expect(after.bystander.metadata.uid).toBe(before.bystander.metadata.uid);
  expect(after.readers.roleRef.name).toBe('edit');
  expect(after.readers.metadata.uid).not.toBe(before.readers.metadata.uid);

  // That is why the advice is to take the line out again.
  const later = await syncTo([...second, object('v1', 'ConfigMap', 'unrelated')]);
  expect(later.app.metadata.uid).not.toBe(after.app.metadata.uid);
});

test.concurrent.each(
  Object.entries(REFUSED).flatMap(([id, updates]) => updates.map((update) => [update[0], id, update] as const)),
)('the API server refuses %s, as %s says', async (_, id, update) => {
  expect((await dangersOf([update[1]], [update[2]])).map((danger) => danger.id)).toEqual([id]);
  const { code, stderr } = await applyUpdate(update);
  expect(stderr).toMatch(
    /immutable|Forbidden|cannot change|may not (be )?(change|set)|tandem|less than or equal to previous|must (appear|remain) in spec.versions/,
  );
  expect(code).toBe(1);
});

test.concurrent.each(ACCEPTED)('the API server accepts %s, which is no danger', async (...update) => {
  expect(await dangersOf([update[1]], [update[2]])).toEqual([]);
  const { code, stderr } = await applyUpdate(update);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
});
