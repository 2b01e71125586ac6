import { holdsData } from '../argocd/annotations';
import { deletesItsClaims } from '../kubernetes/workloads';
import { errorUnlessPlain, type Rule } from './shared/rule';
import { isRecreated, isSpared } from '../argocd/sync-settings';

export const unprotectedData: Rule = {
  atSynthesis: true,
  consequence: 'Removing it from Git, or deleting its Application, deletes data.',
  *find(set) {
    for (const target of set.objects) {
      const { facts, manifest } = target;
      if (!holdsData(facts) && !deletesItsClaims(manifest)) continue;
      // Argo CD never recreates a Namespace or a CRD.
      const canBeRecreated = facts.kind !== 'Namespace' && !facts.crd;
      if (canBeRecreated && isRecreated(target)) {
        yield {
          target,
          severity: errorUnlessPlain(set),
          cause: 'Replace=true and Force=true delete it at every sync',
          fix: 'Take those options out.',
        };
      }
      const open = (['Prune', 'Delete'] as const).filter((option) => !isSpared(target, option));
      if (open.length === 0) continue;
      yield {
        target,
        severity: errorUnlessPlain(set),
        cause: `it lacks ${open.map((option) => `${option}=false`).join(' and ')}`,
        fix: 'Annotate it argocd.argoproj.io/sync-options: Prune=false,Delete=false.',
      };
    }
  },
};
