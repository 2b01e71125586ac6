import { parseEmbedded } from '../kubernetes/embedded';
import { type Labels, recordAt, textAt, valueAt } from '../kubernetes/manifest';
import { breachesOf, policyOf } from '../kubernetes/pod-security';
import { podTemplatePath } from '../kubernetes/pods';
import type { CheckedSet } from './shared/checked-set';
import { oncePerSet } from './shared/make-set';
import type { Rule } from './shared/rule';

/** The labels that the Profiles controller is told to give its namespaces. Synthesis does not see them. */
const profileLabels = oncePerSet(({ objects }): Labels | undefined => {
  const text = objects.map(({ manifest }) => textAt(manifest, 'data', 'namespace-labels.yaml')).find(Boolean);
  return recordAt(parseEmbedded(`${text ?? ''}\n`));
});

/** The set's labels for a namespace, over those that it has in the cluster, or will get from its Profile. */
function labelsOf(namespace: string, set: CheckedSet): Labels {
  const sources = new Map(set.index.sourcesOf(`Namespace/${namespace}`).map(({ facts }) => [facts.kind, facts]));
  return {
    ...(sources.has('Profile') ? profileLabels(set) : undefined),
    ...set.cluster?.namespaces.get(namespace),
    ...sources.get('Namespace')?.labels,
  };
}

export const podSecurity: Rule = {
  atSynthesis: true,
  consequence: "The namespace's Pod Security level refuses these pods, so the workload never becomes Healthy.",
  *find(set) {
    for (const target of set.objects) {
      const { facts, manifest } = target;
      const path = manifest && podTemplatePath(facts);
      const policy = path && policyOf(labelsOf(facts.namespace!, set));
      if (!policy) continue;
      for (const [place, breaches] of Map.groupBy(
        breachesOf(valueAt(manifest, ...path), policy),
        (each) => each.place,
      )) {
        const lines = breaches.map(({ cure }) => `\n    ${cure}`).join('');
        yield {
          target,
          cause: `${place} does not meet "${policy.level}", which ${facts.namespace} enforces`,
          fix: `Move it to a namespace that allows it, or give it:${lines}`,
        };
      }
    }
  },
};
