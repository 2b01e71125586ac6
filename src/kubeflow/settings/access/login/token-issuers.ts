import { Component } from '../../../../synth/component';
import type { Kubeflow } from '../../../kubeflow';
import type { KubeflowSettings } from '../../../props';
import { bindings } from '../bindings';
import { DEX_KEYS, loginAddresses } from './addresses';

/** Tells the gateway whose tokens to accept. A request that carries one never passes through oauth2-proxy. */
export function applyTokenIssuers(kubeflow: Kubeflow, { domain, login }: KubeflowSettings): void {
  if (kubeflow.components.includes('oauth2-proxy')) {
    kubeflow.object('RequestAuthentication', 'dex-jwt').jsonPatch(
      [
        { op: 'replace', path: '/spec/jwtRules/0/issuer', value: loginAddresses(domain).issuer },
        // Without it, istiod forgets the keys at each refresh, and has none while Dex is down.
        { op: 'add', path: '/spec/jwtRules/0/jwksUri', value: DEX_KEYS },
      ],
      { origin: 'login' },
    );
  }
  for (const { name, userClaim, ...rule } of login.tokenIssuers) {
    const { RequestAuthentication } = bindings.requestAuthentication();
    new RequestAuthentication(Component.in(kubeflow.layers.infrastructure, 'token-issuers'), `issuer-${name}`, {
      metadata: { name: `token-issuer-${name}`, namespace: 'istio-system' },
      spec: {
        selector: { matchLabels: { app: 'istio-ingressgateway' } },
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
    });
  }
}
