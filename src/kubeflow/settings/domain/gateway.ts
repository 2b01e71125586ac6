import { type Edit, patch, setData } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { type Domain, isFronted, tlsSecretOf } from './props';

/** Each web app's key that marks the CSRF cookie as Secure. Upstream has them all on. */
const SECURE_COOKIE_KEYS = [
  ['notebooks.webAppSettings', 'JWA_APP_SECURE_COOKIES'],
  ['tensorboards.webAppSettings', 'TWA_APP_SECURE_COOKIES'],
  ['volumes.webAppSettings', 'VWA_APP_SECURE_COOKIES'],
] as const;

/** Narrows Kubeflow's Gateway to the domain, and gives it TLS. */
export function* gateway(domain: Domain, release: Release): Iterable<Edit> {
  // With "*" here, KServe's routes for the host would hide those of every other application.
  // A VirtualService for "*" takes this host, and so merges with them.
  const hosts = [domain.host];
  // Knative probes its routes through the gateway, whether or not their names resolve.
  if (release.has('knative-serving')) hosts.push(`*.${domain.servingDomain ?? domain.host}`);
  yield patch(release.role('kubeflow-gateway.gateway'), { spec: { servers: serversOf(domain, hosts) } });

  // A browser drops a Secure cookie that came over HTTP, and the apps then refuse every change.
  if (domain.tls !== 'none') return;
  for (const [role, key] of SECURE_COOKIE_KEYS)
    yield* release.installed(role).map((each) => setData(each, { [key]: 'false' }));
  // This one has its default in its code.
  yield* release
    .installed('kserve.webAppSettings')
    .map((each) => patch(each, { data: { APP_SECURE_COOKIES: 'false' } }));
}

export function listensOn443(domain: Domain): boolean {
  return domain.tls !== 'none' && !isFronted(domain);
}

function serversOf(domain: Domain, hosts: readonly string[]): unknown[] {
  const plain = { hosts, port: { name: 'http', number: 80, protocol: 'HTTP' } };
  if (!listensOn443(domain)) return [plain];
  const credentialName = tlsSecretOf(domain);
  return [
    { ...plain, tls: domain.redirect === false ? undefined : { httpsRedirect: true } },
    credentialName
      ? { hosts, port: { name: 'https', number: 443, protocol: 'HTTPS' }, tls: { mode: 'SIMPLE', credentialName } }
      : { hosts, port: { name: 'http-decrypted', number: 443, protocol: 'HTTP' } },
  ];
}
