import type { Construct } from 'constructs';
import { bindings } from '../../../kubernetes/bindings';
import { userIsOneOf } from '../shared/user-header';

/** Where Knative's proxy in a model's pod takes HTTP and gRPC. */
const PORTS = ['8012', '8013'];

/**
 * A request reaches a model through gateways that admit everyone and hide who called. So its own sidecar checks the
 * token again, which `login` sees to, and sets the header from it.
 */
export function admitToModels(scope: Construct, namespace: string, members: readonly string[]): void {
  const { AuthorizationPolicy } = bindings.authorizationPolicy();
  const rule = {
    from: [{ source: { requestPrincipals: ['*'] } }],
    to: [{ operation: { ports: PORTS } }],
    when: [userIsOneOf(members)],
  };
  new AuthorizationPolicy(scope, 'models', {
    metadata: { name: 'members-call-models', namespace },
    spec: { rules: [rule] },
  });
}
