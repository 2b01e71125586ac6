// What Istio's proxies do with a request, by its references. A field that is not listed here is an error.
import { load } from 'js-yaml';
import { z } from 'zod';
import { find } from '../support/synth';
import { type Attributes, matches, ruleSchema } from './authorization';
import { type Objects, type Pod, specsOf } from './objects';

/** A JWT's claims. Its signature counts as good. */
export interface Token {
  readonly iss: string;
  readonly sub: string;
  readonly aud?: string;
  readonly [claim: string]: string | undefined;
}

export interface Request {
  readonly method: string;
  readonly path: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** In the header `Authorization`. */
  readonly token?: Token;
  /** The token that the external authorizer finds by the browser's cookie. */
  readonly session?: Token;
}

/** The request as the pod's program gets it, or why it does not. */
export type Outcome = { readonly refusal?: undefined; readonly request?: Request } | { readonly refusal: string };

const labels = z.record(z.string(), z.string());
const selector = z.strictObject({ matchLabels: labels }).optional();
const policySchema = z.strictObject({
  selector,
  action: z.enum(['ALLOW', 'DENY', 'CUSTOM']).default('ALLOW'),
  provider: z.strictObject({ name: z.literal('oauth2-proxy') }).optional(),
  rules: z.array(ruleSchema).default([]),
});
const jwtRule = z.strictObject({
  issuer: z.string(),
  audiences: z.array(z.string()).optional(),
  jwksUri: z.string().optional(),
  jwks_uri: z.string().optional(),
  fromHeaders: z.tuple([z.strictObject({ name: z.literal('Authorization'), prefix: z.literal('Bearer ') })]).optional(),
  forwardOriginalToken: z.boolean().default(false),
  outputClaimToHeaders: z.array(z.strictObject({ header: z.string(), claim: z.string() })).default([]),
});
const authenticationSchema = z.strictObject({ selector, jwtRules: z.array(jwtRule) });
const sidecarSchema = z.strictObject({
  workloadSelector: z.strictObject({ labels }).optional(),
  egress: z.tuple([z.strictObject({ hosts: z.array(z.string().endsWith('/*')) })]),
});
// Every port takes plain text as well as mutual TLS, which is Istio's default.
const permissive = z.strictObject({
  selector,
  portLevelMtls: z.record(z.string(), z.strictObject({ mode: z.literal('PERMISSIVE') })),
});
const settingsSchema = z.object({
  rootNamespace: z.string(),
  trustDomain: z.string(),
  pathNormalization: z.never().optional(),
});

const hasLabels = (pod: Pod, wanted: Pod['labels'] = {}) =>
  Object.entries(wanted).every(([key, value]) => pod.labels[key] === value);

/** By default a proxy decodes unreserved characters and resolves dots, but leaves `%2F` and double slashes. */
function normalized(path: string): string {
  const decoded = path.replace(/%([\da-f]{2})/gi, (escape, hex) => {
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : escape;
  });
  return new URL(`http://host${decoded}`).pathname;
}

export class Mesh {
  private readonly settings;
  private readonly policies;
  private readonly authentications;
  private readonly sidecars;

  constructor(objects: Objects) {
    this.settings = settingsSchema.parse(load(find(objects, 'ConfigMap', 'istio').data.mesh));
    this.policies = specsOf(objects, 'AuthorizationPolicy', policySchema);
    this.authentications = specsOf(objects, 'RequestAuthentication', authenticationSchema);
    this.sidecars = specsOf(objects, 'Sidecar', sidecarSchema);
    specsOf(objects, 'PeerAuthentication', permissive);
    specsOf(objects, 'EnvoyFilter', z.never());
  }

  /** `from` is absent for a caller outside the cluster, and `request` for a protocol other than HTTP. */
  deliver(from: Pod | undefined, to: Pod, port: number, request?: Request): Outcome {
    if (!to.proxy) return { request };
    const policies = this.attached(this.policies, to);
    const matching = (action: string, seen: Attributes) =>
      policies.find(
        (policy) => policy.action === action && policy.rules.some((rule) => matches(rule, seen, action === 'ALLOW')),
      );
    const connection = { port, ...this.identity(from, to) };
    const attributes = (sent?: Request, requestPrincipal?: string): Attributes => ({
      ...connection,
      http: sent && {
        method: sent.method,
        path: normalized(sent.path),
        headers: { ...sent.headers, ...(sent.token && { authorization: 'Bearer token' }) },
        requestPrincipal,
      },
    });

    const custom = matching('CUSTOM', attributes(request));
    if (custom) {
      if (!request?.session) return { refusal: `${custom.name} finds no session` };
      request = { ...request, token: request.session };
    }

    let requestPrincipal: string | undefined;
    const rules = this.attached(this.authentications, to).flatMap(({ jwtRules }) => jwtRules);
    if (request && rules.length > 0) {
      const { token } = request;
      const rule = rules.find(
        ({ issuer, audiences }) => issuer === token?.iss && (!audiences || audiences.includes(token.aud!)),
      );
      if (token && !rule) return { refusal: 'no RequestAuthentication accepts the token' };
      const headers = { ...request.headers };
      for (const { header } of rules.flatMap((each) => each.outputClaimToHeaders)) delete headers[header];
      for (const { header, claim } of rule?.outputClaimToHeaders ?? [])
        if (token![claim]) headers[header] = token![claim];
      request = { ...request, headers, token: rule?.forwardOriginalToken ? token : undefined };
      requestPrincipal = token && `${token.iss}/${token.sub}`;
    }

    const seen = attributes(request, requestPrincipal);
    const deny = matching('DENY', seen);
    if (deny) return { refusal: `${deny.name} denies it` };
    const isOpen = policies.every(({ action }) => action !== 'ALLOW');
    return isOpen || matching('ALLOW', seen) ? { request } : { refusal: 'no AuthorizationPolicy allows it' };
  }

  private attached<T extends { namespace: string; selector?: z.output<typeof selector> }>(all: T[], pod: Pod): T[] {
    const namespaces = [pod.namespace, this.settings.rootNamespace];
    return all.filter((each) => namespaces.includes(each.namespace) && hasLabels(pod, each.selector?.matchLabels));
  }

  /** Only mutual TLS tells who calls. A proxy uses it towards the sidecars of the services that it knows. */
  private identity(from: Pod | undefined, to: Pod) {
    if (!from?.proxy || to.proxy !== 'sidecar' || !this.knows(from, to.namespace)) return {};
    const { namespace, account } = from;
    return { namespace, principal: `${this.settings.trustDomain}/ns/${namespace}/sa/${account}` };
  }

  private knows(pod: Pod, namespace: string): boolean {
    if (pod.proxy === 'gateway') return true;
    const own = this.sidecars.filter((each) => each.namespace === pod.namespace);
    const root = this.sidecars.filter((each) => each.namespace === this.settings.rootNamespace);
    const scope =
      own.find(({ workloadSelector }) => workloadSelector && hasLabels(pod, workloadSelector.labels)) ??
      [...own, ...root].find(({ workloadSelector }) => !workloadSelector);
    const names = ['*', namespace, ...(namespace === pod.namespace ? ['.'] : [])];
    return !scope || names.some((name) => scope.egress[0].hosts.includes(`${name}/*`));
  }
}
