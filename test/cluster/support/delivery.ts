import type { KubeflowProps } from '../../../src';
import { expectCleanInstall, expectNoDrift, timedInstall } from './install';
import { layerSpans } from './layer-order';
import { MINUTES, type Site, useSite } from './site';

type Delivery = NonNullable<KubeflowProps['delivery']>;

/** A commit that changes one layer of the default installation lands, and no other layer is written to. */
export async function expectLaterCommitLands(site: Site, delivery: Delivery) {
  const { lab } = site;
  const since = Date.now();
  const commit = await site.push({ delivery }, (kubeflow) =>
    kubeflow.object('Deployment', 'katib-ui').annotate({ changed: 'later' }),
  );
  const hasLanded = async () =>
    (await lab.get('apps/v1/deployments', 'katib-ui', 'kubeflow'))!.metadata.annotations?.changed === 'later';
  await lab.waitFor('the change to land', hasLanded, 5 * MINUTES);
  await site.converged(commit);
  const writes = lab.writes().filter(({ time }) => time > since);
  expect(layerSpans(site.plan, writes).map(({ layer }) => layer)).toEqual(['kubeflow']);
  expect(lab.refusedWrites()).toEqual([]);
}

/** The default installation in a lab of its own: the first install, and a later commit. */
export function describeDelivery(delivery: Delivery, argocdVersion: string) {
  describe(`the ${delivery} delivery on Argo CD ${argocdVersion}`, () => {
    const site = useSite({ argocdVersion });

    test(
      'converges on the first try, and stays Synced',
      async () => {
        await site().publishProgram('src/main.ts', { KUBEFLOW_DELIVERY: delivery });
        await timedInstall(site());
        await expectCleanInstall(site());
        await expectNoDrift(site());
      },
      15 * MINUTES,
    );

    test('takes a later commit that changes one layer', () => expectLaterCommitLands(site(), delivery), 10 * MINUTES);
  });
}
