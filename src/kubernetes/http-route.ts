import type { ApiObjectMetadata, ApiObjectProps } from 'cdk8s';

const group = 'gateway.networking.k8s.io';

/** Sends all of the hosts' requests to one Service. Defaults are spelt out, as Argo CD compares these lists whole. */
export function httpRoute(
  metadata: ApiObjectMetadata,
  gateway: { readonly name: string; readonly namespace?: string; readonly sectionName?: string },
  hostnames: readonly string[],
  service: { readonly name: string; readonly port: number },
): ApiObjectProps {
  return {
    apiVersion: `${group}/v1`,
    kind: 'HTTPRoute',
    metadata,
    spec: {
      parentRefs: [{ group, kind: 'Gateway', ...gateway }],
      hostnames,
      rules: [
        {
          matches: [{ path: { type: 'PathPrefix', value: '/' } }],
          backendRefs: [{ group: '', kind: 'Service', ...service, weight: 1 }],
        },
      ],
    },
  };
}
