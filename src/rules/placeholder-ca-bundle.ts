import { CRD, groupKindOf } from '../kubernetes/identity';
import { listAt, textAt } from '../kubernetes/manifest';
import type { CheckedObject } from './shared/checked-set';
import type { Rule } from './shared/rule';

/** The CA bundles that an object declares, by the steps to each. */
function caBundlesOf({ facts, manifest }: CheckedObject): { steps: (string | number)[]; bundle: string }[] {
  const hooks = facts.webhooks ? listAt(manifest, 'webhooks').map((_, index) => ['webhooks', index]) : [];
  const holders = groupKindOf(facts) === CRD ? [['spec', 'conversion', 'webhook']] : hooks;
  return holders.flatMap((holder) => {
    const steps = [...holder, 'clientConfig', 'caBundle'];
    const bundle = textAt(manifest, ...steps);
    return bundle ? [{ steps, bundle: Buffer.from(bundle, 'base64').toString() }] : [];
  });
}

export const placeholderCaBundle: Rule = {
  atSynthesis: true,
  consequence: 'The API server cannot use a caBundle that is no certificate, so it refuses what needs that webhook.',
  find: ({ objects }) =>
    objects.flatMap((target) =>
      caBundlesOf(target)
        .filter(({ bundle }) => !bundle.includes('-----BEGIN CERTIFICATE-----'))
        .map(({ steps }) => ({
          target,
          cause: `${steps.join('.')} holds no certificate`,
          fix: 'Remove the field, and let cert-manager or the controller inject it.',
        })),
    ),
};
