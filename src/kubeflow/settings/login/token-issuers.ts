import type { RequestAuthenticationSpecJwtRules } from '../../../../imports/requestauthentication-security.istio.io';
import { bindings } from '../../../kubernetes/bindings';
import type { Labels } from '../../../kubernetes/manifest';
import { jsonPatch } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { add, type Address, type Change } from '../../setting';
import { USER_HEADER } from '../shared/user-header';
import { loginAddresses } from './addresses';
import type { LoginSettings } from './props';

type Issuer = RequestAuthenticationSpecJwtRules & { readonly userClaim: string };

/** The values of the label `component` on KServe's pods. */
const MODEL_PARTS = ['predictor', 'transformer', 'explainer'];

/** Tells the gateway and the models whose tokens to accept. A request that carries one never passes through oauth2-proxy. */
export function* tokenIssuers(login: LoginSettings, release: Release, address: Address): Iterable<Change> {
  const { issuer, keys } = loginAddresses(release, address);
  yield jsonPatch(
    release.role('oauth2-proxy.dexTokens'),
    { op: 'replace', path: '/spec/jwtRules/0/issuer', value: issuer },
    // Without it, istiod forgets the keys at each refresh, and has none while Dex is down.
    { op: 'add', path: '/spec/jwtRules/0/jwksUri', value: keys },
  );
  const { namespace, selector } = release.role('istio.gateway').facts;
  const check = (component: string, name: string, matchLabels: Labels, issuers: readonly Issuer[]): Change =>
    add({ layer: 'infrastructure', component }, (scope) => {
      const { RequestAuthentication } = bindings.requestAuthentication();
      const spec = { selector: { matchLabels }, jwtRules: issuers.map(jwtRule) };
      new RequestAuthentication(scope, name, { metadata: { name, namespace }, spec });
    });
  const machines = login.tokenIssuers.map(({ name, ...rest }) => [name, rest] as const);
  for (const [name, each] of machines)
    yield check('token-issuers', `token-issuer-${name}`, { app: selector!.app! }, [each]);

  if (!release.has('kserve')) return;
  // In the mesh's root namespace, these reach the models of every profile.
  const all = [{ issuer, jwksUri: keys, userClaim: 'email' }, ...machines.map(([, each]) => each)];
  for (const component of MODEL_PARTS) yield check('model-tokens', `kubeflow-${component}-tokens`, { component }, all);
}

function jwtRule({ userClaim, ...rule }: Issuer): RequestAuthenticationSpecJwtRules {
  return {
    ...rule,
    fromHeaders: [{ name: 'Authorization', prefix: 'Bearer ' }],
    forwardOriginalToken: true,
    // Naming a header here also drops whatever the client sent in it, even if the token lacks the claim.
    outputClaimToHeaders: [
      { header: USER_HEADER, claim: userClaim },
      { header: 'kubeflow-groups', claim: 'groups' },
    ],
  };
}
