import { groupKindOf } from '../kubernetes/identity';
import { dnsLabel, dnsName } from '../util/validate';
import type { Rule } from './shared/rule';

/** Kinds whose names are no host names, such as `system:auth-delegator` or `v1.` for an APIService. */
const FREELY_NAMED =
  /\.(rbac\.authorization|certificates|apiregistration)\.k8s\.io$|^(IPAddress|CSIDriver|PodDisruptionBudget|Event)\b/;
const LABEL_VALUE = /^([a-z\d]([\w.-]{0,61}[a-z\d])?)?$/i;

export const invalidName: Rule = {
  atSynthesis: true,
  consequence: 'The API server refuses a name or a label of the wrong form.',
  *find({ objects }) {
    for (const target of objects) {
      const { facts, manifest } = target;
      const groupKind = groupKindOf(facts);
      const form = groupKind === 'Namespace' || groupKind === 'Service' ? dnsLabel : dnsName;
      const isFree = FREELY_NAMED.test(groupKind) || manifest?.metadata.generateName;
      const problem = isFree ? undefined : form.safeParse(facts.name).error?.issues[0]?.message;
      if (problem) yield { target, cause: `a ${facts.kind} cannot have this name`, fix: `Rename it: ${problem}.` };
      for (const [label, value] of Object.entries(facts.labels ?? {})) {
        if (typeof value !== 'string' || LABEL_VALUE.test(value)) continue;
        yield {
          target,
          cause: `the label ${label} cannot have its value`,
          fix: 'Use at most 63 letters, digits and inner "-", "_" or ".", or make it an annotation.',
        };
      }
    }
  },
};
