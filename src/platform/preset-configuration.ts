import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { httpRoute } from '../kubernetes/http-route';
import { PLATFORM_CHARTS } from './charts';
import type { PresetSettings } from './preset-props';

export const SECRET_STORE = 'vault';

/** Vault's KV engine at `secret/`, through the Kubernetes auth role `external-secrets`. */
export function addSecretStore(scope: Construct): void {
  const account = { name: 'external-secrets', namespace: PLATFORM_CHARTS['external-secrets'].namespace };
  const outsideProfiles = { key: 'app.kubernetes.io/part-of', operator: 'NotIn', values: ['kubeflow-profile'] };
  new ApiObject(scope, 'secret-store', {
    apiVersion: 'external-secrets.io/v1',
    kind: 'ClusterSecretStore',
    metadata: { name: SECRET_STORE },
    spec: {
      // Users can create ExternalSecrets in their own namespaces, and must not read Kubeflow's passwords that way.
      conditions: [{ namespaceSelector: { matchExpressions: [outsideProfiles] } }],
      provider: {
        vault: {
          server: `http://vault.${PLATFORM_CHARTS.vault.namespace}.svc:8200`,
          path: 'secret',
          version: 'v2',
          auth: { kubernetes: { mountPath: 'kubernetes', role: account.name, serviceAccountRef: account } },
        },
      },
    },
  });
}

export function addLayer2(scope: Construct, cidrs: readonly string[]): void {
  const metadata = { name: 'load-balancers' };
  new ApiObject(scope, 'address-pool', {
    apiVersion: 'cilium.io/v2',
    kind: 'CiliumLoadBalancerIPPool',
    metadata,
    spec: { blocks: cidrs.map((cidr) => ({ cidr })) },
  });
  new ApiObject(scope, 'l2-policy', {
    apiVersion: 'cilium.io/v2alpha1',
    kind: 'CiliumL2AnnouncementPolicy',
    metadata,
    spec: { loadBalancerIPs: true },
  });
}

export function addRoutes(scope: Construct, { routes, ...gateway }: NonNullable<PresetSettings['gateway']>): void {
  for (const { hostname, namespace, service, port } of routes) {
    const route = httpRoute({ name: hostname, namespace }, gateway, [hostname], { name: service, port });
    new ApiObject(scope, `route-${hostname}`, route);
  }
}
