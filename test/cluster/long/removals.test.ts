// An interrupted install, and then the removals, on one cluster. The tests build on each other.
import { ApiObject } from 'cdk8s';
import type { Kubeflow, KubeflowProps } from '../../../src';
import { expectLayersInOrder } from '../support/layer-order';
import { expectUninstalled } from '../support/removal';
import { MINUTES, useSite } from '../support/site';

jest.setTimeout(20 * MINUTES);

const site = useSite();
const owner = 'admin@example.com';
const profiles = ['admin', 'team-a', 'team-b'].map((name) => ({ name, owner }));
const base: Partial<KubeflowProps> = { profiles, waves: 'compact' };
const push = (props: Partial<KubeflowProps> = {}, customize?: (kubeflow: Kubeflow) => void) =>
  site().push({ ...base, ...props }, customize);

let data: Record<string, string>;
const expectDataKept = async () => expect(await site().dataUids()).toMatchObject(data);

test("killing Argo CD's controller during the install only delays it", async () => {
  const { lab } = site();
  site().publish(base);
  await site().bootstrap();
  for (const [namespace, name] of [
    ['istio-system', 'istiod'],
    ['kubeflow', 'mysql'],
  ] as const) {
    await lab.waitFor(name, () => lab.get('apps/v1/deployments', name, namespace), 10 * MINUTES);
    await lab.restartController();
  }
  await site().converged();
  expect(await lab.allPodsReady()).toBe(true);
  // The audit log also has a write that the kill itself cut off.
  expect(lab.refusedWrites().filter(({ reason }) => reason !== 'client disconnected')).toEqual([]);
  expect(await lab.podsWithoutSidecar()).toEqual([]);
  expectLayersInOrder(site().plan, lab.writes());
});

describe('no data is lost', () => {
  const reduced = { components: { katib: false }, profiles: [profiles[0]!, { name: 'team-renamed', owner }] };
  const moved = (kubeflow: Kubeflow) => {
    for (const [kind, name] of [
      ['PersistentVolumeClaim', 'seaweedfs-pvc'],
      ['Deployment', 'seaweedfs'],
    ]) {
      kubeflow.object(kind!, name!).moveTo(kubeflow.layers.extensions);
    }
    kubeflow.object('Namespace', 'kubeflow-system').moveTo(kubeflow.layers.certManager);
  };

  test('when a component and a profile are removed, a profile is renamed, and objects move to other layers', async () => {
    const { lab } = site();
    // A claim that never bound is left behind too.
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    const annotations = { 'argocd.argoproj.io/sync-wave': '99' };
    await site().converged(
      await push(
        {},
        ({ layers }) =>
          new ApiObject(layers.certManager, 'unused', {
            apiVersion: 'v1',
            kind: 'PersistentVolumeClaim',
            metadata: { name: 'unused', namespace: 'cert-manager', annotations },
            spec,
          }),
      ),
    );
    data = await site().dataUids();

    await site().converged(await push(reduced, moved));
    expect(await lab.get('apps/v1/deployments', 'katib-mysql', 'kubeflow')).toBeUndefined();
    expect(
      await lab.get('admissionregistration.k8s.io/v1/mutatingwebhookconfigurations', 'katib.kubeflow.org'),
    ).toBeUndefined();
    expect(await lab.get('v1/namespaces', 'team-renamed')).toBeDefined();
    await expectDataKept();
  });

  test('when whole layers go, and what was left behind is taken up again', async () => {
    await site().converged(await push({ profiles: [] }));
    expect(await site().lab.allPodsReady()).toBe(true);
    await expectDataKept();
  });

  test('when the root is deleted', async () => {
    const { lab } = site();
    const since = Date.now();
    await lab.kubectl(['delete', 'application', '--namespace=argocd', 'kubeflow-root', '--timeout=10m']);
    await expectUninstalled(site(), since);
    await expectDataKept();
  });
});
