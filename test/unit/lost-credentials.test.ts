import type { Kubeflow } from '../../src';
import { lostCredentialProblems } from '../../src/cluster/bootstrap/lost-credentials';
import { restoredClaimSteps } from '../../src/cluster/bootstrap/restored-claims';
import { findSecrets } from '../../src/cluster/bootstrap/secrets';
import { fakeCluster } from '../support/fake-cluster';
import { MemoryCluster } from '../support/memory-cluster';
import { createKubeflow } from '../support/synth';

const CLAIM = { namespace: 'kubeflow', name: 'katib-mysql' };
const [EARLIER, NOW, LATER] = ['2026-01-01T00:00:00Z', '2026-02-01T00:00:00Z', '2026-02-01T00:00:05Z'];
const snapshot = { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 'monday' };

function planWith(customize?: (kubeflow: Kubeflow) => unknown) {
  const { kubeflow } = createKubeflow({ components: { only: ['katib'] } });
  customize?.(kubeflow);
  return kubeflow.synthesize().plan;
}
const usual = planWith();

async function problems(objects: object[], plan = usual, hasSecret = false): Promise<string> {
  const cluster = new MemoryCluster(plan, objects);
  if (!hasSecret) await cluster.delete('secret', ['katib-mysql-secrets']);
  const target: any = { plan, cluster };
  return (await lostCredentialProblems(target, await findSecrets(target))).join();
}

const claim = (spec: object, metadata: object = {}, phase = 'Pending') => ({
  kind: 'PersistentVolumeClaim',
  metadata: { ...CLAIM, uid: 'now', creationTimestamp: NOW, ...metadata },
  spec,
  status: { phase },
});
const provisioned = (metadata: object = {}) =>
  claim(
    { volumeName: 'disk' },
    { annotations: { 'pv.kubernetes.io/bound-by-controller': 'yes' }, ...metadata },
    'Bound',
  );
const volume = (creationTimestamp: string, holder: object) => ({
  kind: 'PersistentVolume',
  metadata: { name: 'disk', creationTimestamp },
  spec: { claimRef: { ...CLAIM, ...holder } },
});
/** Its pod waits for the Secret. */
const newServer = {
  kind: 'Deployment',
  metadata: { ...CLAIM, creationTimestamp: NOW, annotations: { 'deployment.kubernetes.io/revision': '1' } },
  spec: { template: { spec: { volumes: [{ persistentVolumeClaim: { claimName: CLAIM.name } }] } } },
};

test.each([
  ['the VolumeSnapshot monday', [claim({ dataSource: snapshot })]],
  ['the PersistentVolumeClaim old', [claim({ dataSourceRef: { kind: 'PersistentVolumeClaim', name: 'old' } })]],
  ['the existing volume disk', [claim({ volumeName: 'disk' }, {}, 'Bound')]],
  ['an existing volume that it selects', [claim({ selector: { matchLabels: { data: 'katib' } } })]],
  ['the Velero restore data', [provisioned({ labels: { 'velero.io/restore-name': 'data' } })]],
  ['the existing volume disk', [volume(EARLIER, {})]],
  ['the existing volume disk', [provisioned(), volume(EARLIER, { uid: 'now' })]],
])('no password is generated for a claim from %s (%#)', async (source, objects) => {
  expect(await problems([...objects, newServer])).toContain(`the claim katib-mysql comes from ${source},`);
  expect(await problems([...objects, newServer], usual, true)).toBe('');
});

test.each([
  ['no claim', []],
  ['a claim that waits for its pod', [claim({})]],
  ['a volume that was made for the claim', [provisioned(), volume(LATER, { uid: 'now' })]],
  ['a volume that a deleted claim released', [volume(EARLIER, { uid: 'former' })]],
  ["another claim's volume", [volume(EARLIER, { namespace: 'team-a' })]],
])('one is generated with %s', async (_, objects) => expect(await problems([...objects, newServer])).toBe(''));

test('the program can restore a claim that the cluster does not have yet', async () => {
  const handle = (kubeflow: Kubeflow) => kubeflow.object('PersistentVolumeClaim', CLAIM.name);
  const merged = planWith((kubeflow) =>
    handle(kubeflow)
      .patch({ spec: { dataSource: snapshot } })
      .patch({ spec: { storageClassName: 'fast' } }),
  );
  expect(await problems([], merged)).toContain('comes from the VolumeSnapshot monday');
  const added = planWith((kubeflow) =>
    handle(kubeflow).jsonPatch([{ op: 'add', path: '/spec/volumeName', value: 'disk' }]),
  );
  expect(await problems([], added)).toContain('comes from the existing volume disk');
});

test('an interrupted rotation is to be finished, and the claim kept', async () => {
  const journal = { kind: 'Secret', metadata: { namespace: 'kubeflow', name: 'katib-mysql-secrets.rotation' } };
  expect(await problems([provisioned(), journal])).toMatch(/Run "cdk8s-kubeflow rotate katib-mysql-secrets" again.$/);
});

test("so is that of the object store's key, though its volume would take a new one", async () => {
  const { plan } = createKubeflow({ components: { only: ['pipelines'] } }).kubeflow.synthesize();
  const cluster = new MemoryCluster(plan, []);
  const target: any = { plan, cluster };
  const found = async () => lostCredentialProblems(target, await findSecrets(target));
  await cluster.delete('secret', ['mlpipeline-minio-artifact']);
  expect(await found()).toEqual([]);
  await cluster.create({
    kind: 'Secret',
    metadata: { namespace: 'kubeflow', name: 'mlpipeline-minio-artifact.rotation' },
  });
  expect(await found()).toEqual([expect.stringContaining('its rotation was interrupted')]);
});

test('Argo CD is kept from removing a source that kubectl applied and Git lacks', async () => {
  const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
  const patches = async (applied: string | undefined, plan = usual) => {
    const live = { apiVersion: 'v1', ...claim({ dataSource: snapshot }, { annotations: { [LAST_APPLIED]: applied } }) };
    const cluster = { ...fakeCluster([live]), mergePatch: jest.fn() };
    for (const step of await restoredClaimSteps({ plan, cluster } as any)) await step.apply();
    return cluster.mergePatch.mock.calls.map((call: unknown[]) => call[2]);
  };
  const withSource = JSON.stringify({ spec: { dataSource: snapshot } });
  expect(await patches(withSource)).toEqual([{ metadata: { annotations: { [LAST_APPLIED]: null } } }]);
  for (const applied of [undefined, '{"spec":{}}', 'null', '{']) expect(await patches(applied)).toEqual([]);
  const inGit = planWith((kubeflow) =>
    kubeflow.object('PersistentVolumeClaim', CLAIM.name).patch({ spec: { dataSource: snapshot } }),
  );
  expect(await patches(withSource, inGit)).toEqual([]);
});
