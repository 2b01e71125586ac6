import { stringify } from 'smol-toml';
import { type Edit, setData } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { Address } from '../../setting';
import { LOGIN_LIFETIME, type LoginAddresses, loginAddresses } from './addresses';

export function* oauth2Proxy(release: Release, address: Address): Iterable<Edit> {
  // FORCE_HTTPS is upstream's name for secure cookies.
  const parameters = {
    ALLOW_SELF_SIGNED_ISSUER: 'false',
    FORCE_HTTPS: address && String(address.origin.startsWith('https:')),
  };
  yield setData(release.role('oauth2-proxy.parameters'), parameters);
  if (!address) return;
  const configuration = stringify(configOf(loginAddresses(release, address)));
  yield setData(release.role('oauth2-proxy.configuration'), { 'oauth2_proxy.cfg': configuration });
}

function configOf({ inCluster, keys, issuer, signIn, callback }: LoginAddresses): Record<string, unknown> {
  return {
    provider: 'oidc',
    oidc_issuer_url: issuer,
    // Discovery would go to the public address, which may not exist yet.
    skip_oidc_discovery: true,
    login_url: signIn,
    redeem_url: `${inCluster}/token`,
    oidc_jwks_url: keys,
    redirect_url: callback,
    ...(callback.startsWith('/') && { relative_redirect_url: true }),
    scope: 'openid email profile groups',
    code_challenge_method: 'S256',
    // So that Dex skips its approval page.
    approval_prompt: 'auto',
    email_domains: ['*'],

    // Istio only asks for a verdict, and takes the token from the answer.
    upstreams: ['static://200'],
    set_authorization_header: true,
    set_xauthrequest: true,
    // A page's background requests get 401, not a login each.
    api_routes: ['/apis?/', '^/ml_metadata'],

    cookie_name: 'oauth2_proxy_kubeflow',
    cookie_expire: LOGIN_LIFETIME,

    provider_display_name: 'Dex',
    custom_sign_in_logo: '/custom-theme/kubeflow-logo.svg',
    banner: '-',
    footer: '-',
  };
}
