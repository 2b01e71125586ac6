import type { Release } from '../../../upstream/release';
import type { Address } from '../../setting';

/** Of Dex's token, and of the cookie that holds it. */
export const LOGIN_LIFETIME = '24h';

export interface LoginAddresses {
  /** Programs in the cluster call Dex here, so logging in never depends on their reaching the public address. */
  readonly inCluster: string;
  readonly keys: string;
  /** What Dex writes into its tokens, and what oauth2-proxy and Istio expect there. */
  readonly issuer: string;
  /** Where a browser logs in. */
  readonly signIn: string;
  /** Where Dex sends a user who has logged in. */
  readonly callback: string;
}

export function loginAddresses(release: Release, address: Address): LoginAddresses {
  const { name, namespace } = release.role('dex.service').facts;
  const inCluster = `http://${name}.${namespace}.svc.cluster.local:5556/dex`;
  const issuer = address ? `${address.origin}/dex` : inCluster;
  // A browser keeps its own host and port for a bare path.
  const origin = address?.anyPort === false ? address.origin : '';
  return {
    inCluster,
    keys: `${inCluster}/keys`,
    issuer,
    signIn: `${origin}/dex/auth`,
    callback: `${origin}/oauth2/callback`,
  };
}
