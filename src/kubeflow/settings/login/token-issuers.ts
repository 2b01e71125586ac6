import { bindings } from '../../../kubernetes/bindings';
import { jsonPatch } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { add, type Address, type Change } from '../../setting';
import { loginAddresses } from './addresses';
import type { LoginSettings } from './props';

/** Tells the gateway whose tokens to accept. A request that carries one never passes through oauth2-proxy. */
export function* tokenIssuers(login: LoginSettings, release: Release, address: Address): Iterable<Change> {
  const { issuer, keys } = loginAddresses(release, address);
  yield jsonPatch(
    release.role('oauth2-proxy.dexTokens'),
    { op: 'replace', path: '/spec/jwtRules/0/issuer', value: issuer },
    // Without it, istiod forgets the keys at each refresh, and has none while Dex is down.
    { op: 'add', path: '/spec/jwtRules/0/jwksUri', value: keys },
  );
  for (const { name, userClaim, ...rule } of login.tokenIssuers) {
    const { RequestAuthentication } = bindings.requestAuthentication();
    const { namespace, selector } = release.role('istio.gateway').facts;
    yield add(
      { layer: 'infrastructure', component: 'token-issuers' },
      (scope) =>
        new RequestAuthentication(scope, name, {
          metadata: { name: `token-issuer-${name}`, namespace },
          spec: {
            selector: { matchLabels: { app: selector!.app! } },
            jwtRules: [
              {
                ...rule,
                fromHeaders: [{ name: 'Authorization', prefix: 'Bearer ' }],
                forwardOriginalToken: true,
                // Naming a header here also drops whatever the client sent in it.
                outputClaimToHeaders: [
                  { header: 'kubeflow-userid', claim: userClaim },
                  { header: 'kubeflow-groups', claim: 'groups' },
                ],
              },
            ],
          },
        }),
    );
  }
}
