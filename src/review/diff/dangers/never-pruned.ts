import { allowsKind, allowsNamespace } from '../../../argocd/permissions';
import { groupKindOf } from '../../../kubernetes/identity';
import { textAt } from '../../../kubernetes/manifest';
import { argoCdObjectIn } from '../model';
import type { DangerRule } from './rule';
import { isKept } from './sync-options';

/** Argo CD drops what a project forbids from its view of the cluster, before it looks for what to prune. */
export const neverPruned: DangerRule = {
  id: 'never-pruned',
  judge({ before, after }, sides) {
    if (after || isKept(before, sides)) return undefined;
    const application =
      argoCdObjectIn(sides.after, 'Application', before.application) ??
      argoCdObjectIn(sides.before, 'Application', before.application);
    const project = argoCdObjectIn(sides.after, 'AppProject', textAt(application, 'spec', 'project'));
    if (!project) return undefined;

    const { id } = before;
    const verdict = {
      change: 'removed',
      effect: `The AppProject ${project.metadata.name} no longer permits it, so Argo CD never prunes it.`,
      fix: 'Permit it for this one change with the line shown.',
    };
    if (id.namespace && !allowsNamespace(project.spec, id.namespace)) {
      return { ...verdict, code: `argocd: { permit: { namespaces: ['${id.namespace}'] } }` };
    }
    if (allowsKind(project.spec, id)) return undefined;
    return id.namespace
      ? { ...verdict, fix: "Add its kind to the namespacedKinds of its layer's project, or delete it by hand." }
      : { ...verdict, code: `argocd: { permit: { clusterKinds: ['${groupKindOf(id)}'] } }` };
  },
};
