import { join } from 'node:path';
import { isReady } from '../../lab';
import { MINUTES, useSite } from '../support/site';

jest.setTimeout(20 * MINUTES);

const site = useSite();

test('without the gate and the Secrets, pods wait, and none starts without its sidecar', async () => {
  const { lab } = site();
  await site().publishProgram('src/main.ts');
  // The hard case: someone has made the namespace already, so nothing keeps the kubeflow layer out of it.
  await lab.kubectl(['create', 'namespace', 'kubeflow']);
  await lab.kubectl(['apply', '--filename', join(site().dist, 'root.yaml')]);

  const isWaiting = async () =>
    (await site().report('status')).obstacles.some(({ cause }: any) => cause === 'missing-secret');
  await lab.waitFor('Dex to be created', () => lab.get('apps/v1/deployments', 'dex', 'auth'), 12 * MINUTES);
  await lab.waitFor('status to name a missing Secret', isWaiting);
  await lab.waitFor(
    'the kubeflow layer to overtake Istio',
    () => lab.get('apps/v1/deployments', 'dashboard', 'kubeflow'),
    8 * MINUTES,
  );
  const guarded = () =>
    lab.writes().some(({ resource, reason }) => resource === 'pods' && reason?.includes('kubeflow-needs-mesh'));
  await lab.waitFor('the guard to refuse a pod', guarded);
  expect((await lab.list('v1/pods', 'auth')).filter(isReady)).toEqual([]);
  expect(await lab.podsWithoutSidecar()).toEqual([]);
});

test('bootstrap then completes it', async () => {
  await site().bootstrap();
  await site().converged(undefined, 18 * MINUTES);
  expect(await site().lab.allPodsReady()).toBe(true);
  expect(await site().lab.podsWithoutSidecar()).toEqual([]);
});
