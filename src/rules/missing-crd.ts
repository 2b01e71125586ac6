import { groupKindOf, parseKey } from '../kubernetes/identity';
import { didYouMean } from '../util/errors';
import type { Rule } from './shared/rule';

/** Argo CD brings these itself, in the group that Argo Workflows also uses. */
const ARGOCD_KINDS = /^(Application|ApplicationSet|AppProject)\.argoproj\.io$/;

export const missingCrd: Rule = {
  atSynthesis: true,
  consequence: 'The sync fails unless the cluster already has the CRD.',
  *find({ objects, index }) {
    const defined = Map.groupBy(
      index.all.flatMap(({ facts }) => (facts.crd ? parseKey(`${facts.crd.defines}/`) : [])),
      ({ group }) => group,
    );
    for (const target of objects) {
      const { facts } = target;
      // A group of which the set defines nothing belongs to an operator that the cluster has.
      const siblings = defined.get(facts.group);
      if (!siblings || index.crdOf(facts) || ARGOCD_KINDS.test(groupKindOf(facts))) continue;
      yield {
        target,
        severity: 'warning',
        cause: `other kinds of ${facts.group} are defined here, but not ${facts.kind}`,
        fix: `Add its CRD, or enable the component that has it.${didYouMean(
          facts.kind,
          siblings.map(({ kind }) => kind),
        )}`,
      };
    }
  },
};
