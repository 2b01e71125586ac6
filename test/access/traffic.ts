// Follows a caller's request through the network and the mesh, hop by hop.
import { type Caller, CALLERS, TEAM } from './installation';
import { Mesh, type Outcome, type Request } from './mesh';
import { Network } from './network';
import { type Objects, type Pod, podOf } from './objects';

const USER_HEADER = 'kubeflow-userid';

/** The pods that users and controllers start in a profile. */
const STARTED = {
  notebook: { labels: { 'notebook-name': 'notebook' } },
  step: { annotations: { 'sidecar.istio.io/inject': 'false' } },
  predictor: { labels: { component: 'predictor' } },
  transformer: { labels: { component: 'transformer' } },
  explainer: { labels: { component: 'explainer' } },
};

/** One of team-a's pods above, or a Deployment by a pattern for its name; and the pod's port. */
export type Hop = readonly [name: string, port: number];

export interface Route {
  /** `outside` leads through the gateway, except for a caller that is a pod. From a `pod`, people send their token. */
  readonly from: 'outside' | 'pod';
  /** A program on the way is taken to pass the request on as it came. */
  readonly hops: readonly Hop[];
  /** Such as `GET /`. Absent for a protocol other than HTTP. */
  readonly request?: string;
  /** Counts only if the last program takes the caller for the owner. */
  readonly asOwner?: boolean;
}

/** Each caller also tries the owner's name in the header, and a token of an unknown issuer. */
const PRETENCES: readonly Partial<Request>[] = [{}, { headers: { [USER_HEADER]: CALLERS.owner.user } }].flatMap(
  (headers) => [headers, { ...headers, token: { iss: 'https://unknown.example.org', sub: CALLERS.owner.user } }],
);

export class Traffic {
  private readonly mesh: Mesh;
  private readonly network: Network;

  constructor(
    private readonly objects: Objects,
    { networkPolicies = true } = {},
  ) {
    this.mesh = new Mesh(objects);
    this.network = new Network(networkPolicies ? objects : []);
  }

  pod(name: string, profile = TEAM): Pod {
    const metadata = STARTED[name as keyof typeof STARTED];
    if (metadata) return podOf(this.objects, profile, { metadata, spec: { serviceAccountName: 'default-editor' } });
    const pattern = new RegExp(`^(${name})$`);
    const found = this.objects.filter((object) => object.kind === 'Deployment' && pattern.test(object.metadata.name));
    if (found.length !== 1) throw new Error(`Expected one Deployment ${name}, found ${found.length}`);
    return podOf(this.objects, found[0]!.metadata.namespace!, found[0]!.spec.template);
  }

  reaches(caller: Caller, route: Route): boolean {
    return PRETENCES.some((pretence) => {
      const outcome = this.follow(caller, route, pretence);
      if (outcome.refusal !== undefined) return false;
      return !route.asOwner || outcome.request?.headers?.[USER_HEADER] === CALLERS.owner.user;
    });
  }

  follow({ session, token, profile, pod }: Caller, route: Route, pretence?: Partial<Request>): Outcome {
    const isInside = pod !== undefined || route.from === 'pod';
    if (isInside && !profile) return { refusal: 'the caller has no pod' };
    const hops: readonly Hop[] = isInside ? route.hops : [['istio-ingressgateway', 8443], ...route.hops];
    const [method, path] = route.request?.split(' ') ?? [];
    const credentials = isInside ? { token: token ?? session } : { token, session };

    let from = isInside ? this.pod(pod ?? 'notebook', profile) : undefined;
    let request = path ? { method: method!, path, ...credentials, ...pretence } : undefined;
    for (const [name, port] of hops) {
      const to = this.pod(name);
      if (!this.network.admits(from, to, port)) return { refusal: `${name}: no NetworkPolicy admits it` };
      const outcome = this.mesh.deliver(from, to, port, request);
      if (outcome.refusal !== undefined) return { refusal: `${name}: ${outcome.refusal}` };
      [from, request] = [to, outcome.request as typeof request];
    }
    return { request };
  }
}
