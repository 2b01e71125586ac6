import { RBAC_GROUP, roleOf } from '../rbac';
import { updateRule } from './rule';
import { isNeverUpdated } from './sync-options';

const BINDINGS = [`RoleBinding.${RBAC_GROUP}`, `ClusterRoleBinding.${RBAC_GROUP}`];

export const roleRefChanged = updateRule('role-ref-changed', BINDINGS, ({ before, after }, sides) => {
  if (roleOf(before) === roleOf(after) || isNeverUpdated(after, sides)) return undefined;
  return {
    change: `roleRef changes from ${roleOf(before)} to ${roleOf(after)}`,
    effect:
      'The API server refuses that, so "kubectl apply" fails. Argo CD deletes and recreates the binding by itself, ' +
      'unless it applies server-side, and the subjects lack their access for that moment.',
    fix: 'Check that they should have the new role. To leave no gap, give the binding a new name.',
  };
});
