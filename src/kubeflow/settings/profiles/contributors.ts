import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { KEPT } from '../../../argocd/annotations';
import { principalOf } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { digest } from '../../../util/text';
import { bindings } from '../../../kubernetes/bindings';
import { userIsOneOf } from '../shared/user-header';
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
  for (const [name, namesakes] of Map.groupBy(contributors, kfamName)) {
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
  // Whoever reaches a notebook can run code in it as default-editor, so a viewer reaches only the server of artifacts.
  const isViewer = role === 'view';
  const principals = [isViewer ? [] : callers.gateway, callers.pipelinesUi ?? []].flat();
  // An empty list would admit every caller.
  if (principals.length === 0) return;
  new AuthorizationPolicy(scope, `${name}-policy`, {
    metadata,
    spec: {
      selector: isViewer ? { matchLabels: { app: 'ml-pipeline-ui-artifact' } } : undefined,
      rules: [{ from: [{ source: { principals } }], when: [userIsOneOf([user])] }],
    },
  });
}

/** The controller makes this binding too, but never updates the annotation by which the dashboard finds the owner. */
export function addOwner(scope: Construct, namespace: string, owner: string): void {
  new ApiObject(scope, 'owner', {
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    // A removed profile stays, and so does its owner.
    metadata: { name: 'namespaceAdmin', namespace, annotations: { ...KEPT, user: owner, role: 'admin' } },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'kubeflow-admin' },
    subjects: [{ apiGroup: RBAC, kind: 'User', name: owner }],
  });
}
