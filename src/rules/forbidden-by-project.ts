import { allowsKind, allowsNamespace } from '../argocd/permissions';
import { groupKindOf } from '../kubernetes/identity';
import type { Rule } from './shared/rule';

export const forbiddenByProject: Rule = {
  consequence: 'Argo CD syncs nothing of an Application that holds what its AppProject forbids.',
  *find({ objects }) {
    for (const target of objects) {
      const { facts, layer } = target;
      if (!layer.project) continue;
      const fix = 'Allow it in the AppProject, or move the object to another Application.';
      const forbids = `the AppProject of ${layer.name} does not allow`;
      if (!allowsKind(layer.project, facts)) yield { target, fix, cause: `${forbids} the kind ${groupKindOf(facts)}` };
      if (facts.namespace && !allowsNamespace(layer.project, facts.namespace)) {
        yield { target, fix, cause: `${forbids} the namespace ${facts.namespace}` };
      }
    }
  },
};
