import type { Construct } from 'constructs';
import { principalOf } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { groupBy } from '../../../util/collections';
import { digest } from '../../../util/text';
import { bindings } from '../../../kubernetes/bindings';
import type { ContributorProps } from './props';

const RBAC = 'rbac.authorization.k8s.io';

/** The programs that pass a user's requests into a profile, as Istio names them. */
export interface Callers {
  readonly gateway: string;
  /** Absent where the release lacks it. */
  readonly pipelinesUi: string | undefined;
}

export function callersIn(release: Release): Callers {
  const ui = release.known('pipelines.ui');
  return { gateway: principalOf(release.role('istio.gateway')), pipelinesUi: ui && principalOf(ui) };
}

/** The name that KFAM, the dashboard's access service, gives both objects. */
function kfamName({ user, role }: ContributorProps): string {
  return `user-${user}-clusterrole-${role}`.toLowerCase().replace(/[^a-z\d]+/g, '-');
}

export function addContributors(
  scope: Construct,
  namespace: string,
  contributors: readonly ContributorProps[],
  callers: Callers,
): void {
  for (const [name, namesakes] of groupBy(contributors, kfamName)) {
    // a.b@example.com and a-b@example.com would share a name.
    for (const contributor of namesakes) {
      const suffix = namesakes.length > 1 ? `-${digest(contributor.user, 8)}` : '';
      addContributor(scope, namespace, name + suffix, contributor, callers);
    }
  }
}

function addContributor(
  scope: Construct,
  namespace: string,
  name: string,
  { user, role }: ContributorProps,
  callers: Callers,
): void {
  const { KubeRoleBinding } = bindings.kubernetes();
  const { AuthorizationPolicy } = bindings.authorizationPolicy();
  // KFAM lists contributors by these annotations.
  const metadata = { name, namespace, annotations: { user, role } };
  new KubeRoleBinding(scope, `${name}-binding`, {
    metadata,
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: `kubeflow-${role}` },
    subjects: [{ apiGroup: RBAC, kind: 'User', name: user }],
  });
  // Whoever reaches a notebook through the gateway can run code in it as default-editor.
  const principals = [role === 'edit' ? callers.gateway : [], callers.pipelinesUi ?? []].flat();
  // An empty list would admit every caller.
  if (principals.length === 0) return;
  new AuthorizationPolicy(scope, `${name}-policy`, {
    metadata,
    spec: {
      rules: [
        { from: [{ source: { principals } }], when: [{ key: 'request.headers[kubeflow-userid]', values: [user] }] },
      ],
    },
  });
}
