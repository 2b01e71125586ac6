import type { Overview } from '../plan/picture';
import type { Release } from '../upstream/release';
import type { KubeflowSettings } from './props';
import { addressOf } from './settings/domain/props';
import type { Connector } from './settings/login/connector-props';

/** What the props say of the world around the installation. */
export function overviewOf(settings: KubeflowSettings, release: Release): Overview {
  const { domain, mysql, s3, gcs, login, secrets, registry, proxy, monitoring } = settings;
  const ifOn = <T>(component: 'pipelines' | 'katib' | 'model-registry', value: T): T | undefined =>
    release.has(component) ? value : undefined;
  const server = (props?: { host: string; port: number }): string | undefined => props && `${props.host}:${props.port}`;
  const services: [string, string | undefined][] = [
    ["Pipelines' MySQL", ifOn('pipelines', server(mysql?.pipelines))],
    ["Katib's MySQL", ifOn('katib', server(mysql?.katib))],
    ["Model Registry's MySQL", ifOn('model-registry', server(mysql?.modelRegistry))],
    ['S3', ifOn('pipelines', s3 && `${s3.endpoint.origin}/${s3.bucket}`)],
    ['Cloud Storage', ifOn('pipelines', gcs && `gs://${gcs.bucket}`)],
    ...login.connectors.map((connector): [string, string] => [`Login by ${connector.name}`, providerOf(connector)]),
    ...login.tokenIssuers.map(({ name, issuer }): [string, string] => [`Tokens of ${name}`, issuer]),
    ['Secret store', secrets.mode === 'external-secrets' ? secrets.store : undefined],
    ['HTTP proxy', proxy?.url.origin],
    ['Prometheus', monitoring ? `the namespace ${monitoring.namespace}` : undefined],
    ['Image mirror', registry?.mirror],
    ...Object.entries(registry?.mirrors ?? {}).map(([host, mirror]): [string, string] => [`Mirror of ${host}`, mirror]),
  ];
  return {
    address: domain && addressOf(domain).origin,
    services: services.flatMap(([name, where]) => (where ? { name, where } : [])),
  };
}

function providerOf(connector: Connector): string {
  switch (connector.type) {
    case 'oidc':
      return connector.issuer;
    case 'ldap':
      return connector.host;
    case 'github':
      return connector.hostName ?? 'github.com';
    case 'microsoft':
      return `the tenant ${connector.tenant}`;
    case 'google':
      return connector.hostedDomains.join(', ');
  }
}
