import { displayKey, parseKey } from '../kubernetes/identity';
import { isMadeByKubernetes, isWrittenByMesh } from '../kubernetes/special-cases';
import type { CheckedSet } from './shared/checked-set';
import { errorUnlessPlain, type Rule } from './shared/rule';

/** An installation builds on the cluster's ClusterIssuers, PriorityClasses and secret stores, and does not bring them. */
function belongsToCluster(key: string): boolean {
  const { kind, namespace } = parseKey(key);
  return namespace === undefined || kind === 'SecretStore';
}

function isProvided(key: string, { index, credentials, plan }: CheckedSet): boolean {
  if (index.sourcesOf(key).length > 0 || credentials.has(key)) return true;
  return isMadeByKubernetes(key) || isWrittenByMesh(key) || (plan !== undefined && belongsToCluster(key));
}

export const missingReference: Rule = {
  atSynthesis: true,
  consequence: 'It never turns Healthy, unless the cluster already has what it needs.',
  *find(set) {
    for (const target of set.objects) {
      const missing = (target.facts.references ?? []).filter(({ to, optional }) => !optional && !isProvided(to, set));
      for (const [key, [reference]] of Map.groupBy(missing, ({ to }) => to)) {
        const declarable = set.plan && key.startsWith('Secret/');
        yield {
          target,
          severity: errorUnlessPlain(set),
          cause: `its ${reference!.slot} needs ${displayKey(key)}, which nothing here provides`,
          fix: declarable
            ? 'Correct the name, or declare a Secret that is made outside Git with addCredential({ namespace, name, keys }).'
            : 'Add the object or correct the name. If it is made elsewhere, waive this rule.',
        };
      }
    }
  },
};
