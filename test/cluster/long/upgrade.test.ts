// One cluster through every upgrade and broken commits. The tests build on each other.
import { ApiObject } from 'cdk8s';
import type { Kubeflow, KubeflowProps } from '../../../src';
import { MISSING_IMAGE_TAG } from '../../lab';
import { expectCleanInstall } from '../support/install';
import { MINUTES, useSite } from '../support/site';
import { expectCleanUpgrade, expectUpgradeTo26031 } from '../support/upgrade';

jest.setTimeout(20 * MINUTES);

const site = useSite();
// Fewer retries only shorten the wait for a broken layer to give up.
const base: Partial<KubeflowProps> = { waves: 'compact', argocd: { repoUrl: '', retry: { limit: 1 } } };

const push = (props: Partial<KubeflowProps> = {}, customize?: (kubeflow: Kubeflow) => void) =>
  site().push({ ...base, ...props }, customize);

const waitForCause = (cause: string) =>
  site().lab.waitFor(
    cause,
    async () => (await site().report('status')).obstacles.find((each: any) => each.cause === cause),
    5 * MINUTES,
  );

test('v1.11.0 installs', async () => {
  site().publish({ ...base, release: 'v1.11.0' });
  await site().bootstrap();
  await site().converged();
  await expectCleanInstall(site());
});

test('one commit upgrades it to 26.03, layer by layer, and the data stays', () =>
  expectCleanUpgrade(site(), () => push({ release: '26.03' })));

test('one more upgrades it to 26.03.1, and replaces the dashboard', () =>
  expectUpgradeTo26031(site(), () => push({ release: '26.03.1' })));

describe('a broken commit followed by a fix recovers', () => {
  test('when the API server refuses an object', async () => {
    await push({}, (kubeflow) =>
      kubeflow.object('Service', 'dex').patch({ spec: { sessionAffinity: 'Sticky' as never } }),
    );
    expect(await waitForCause('refused-apply')).toMatchObject({
      application: 'kubeflow-infrastructure',
      object: 'Service/auth/dex',
    });
    await site().converged(await push());
  });

  test('when a source cannot be read', async () => {
    site().lab.repo.commit(
      { 'dist/manifests/kubeflow-cert-manager/broken.yaml': 'apiVersion: v1\nkind: [\nmetadata:\n' },
      'Break',
    );
    await site().notify();
    expect(await waitForCause('bad-source')).toMatchObject({ application: 'kubeflow-cert-manager' });
    await site().converged(await push());
  });

  test('when an object never comes in sync', async () => {
    // The API server drops a field that it does not know.
    const annotations = { 'argocd.argoproj.io/sync-options': 'Validate=false' };
    const body = {
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: { name: 'odd', namespace: 'cert-manager', annotations },
      colour: 'blue',
    };
    await push({}, ({ layers }) => new ApiObject(layers.certManager, 'odd', body));
    const isRetrying = async () => (await site().lab.application('kubeflow-root'))!.status.operationState.retryCount;
    await site().lab.waitFor('the root to give up on that commit', isRetrying, 5 * MINUTES);
    await site().converged(await push());
  });

  test('when a pod never starts', async () => {
    const containers = [{ name: 'cert-manager-cainjector', image: `injector:${MISSING_IMAGE_TAG}` }];
    // Kubernetes gives a rollout ten minutes by default.
    await push({}, (kubeflow) =>
      kubeflow
        .object('Deployment', 'cert-manager-cainjector')
        .patch({ spec: { progressDeadlineSeconds: 20, template: { spec: { containers } } } }),
    );
    const failed = async () =>
      (await site().lab.application('kubeflow-cert-manager'))!.status.health.status === 'Degraded';
    await site().lab.waitFor('the rollout to fail', failed, 5 * MINUTES);
    expect((await waitForCause('not-ready')).why).toContain('ImagePullBackOff');
    await site().converged(await push());
  });
});
