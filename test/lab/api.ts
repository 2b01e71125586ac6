import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { text } from 'node:stream/consumers';

export type Labels = Record<string, string>;

export interface Metadata {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Labels;
  annotations?: Labels;
  finalizers?: string[];
  ownerReferences?: { apiVersion: string; kind: string; name: string; uid?: string }[];
}

/** Any Kubernetes object. Only the metadata is typed. */
export interface KubeObject {
  metadata: Metadata;
  [field: string]: any;
}

/** An API version and a plural, such as `v1/pods` or `apps/v1/deployments`. */
export type Resource = `${string}/${string}`;

export interface Connection {
  readonly server: string;
  /** PEM. */
  readonly ca: string;
  readonly token: string;
}

export class ApiError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, ...codes: number[]): boolean {
  return error instanceof ApiError && codes.includes(error.code);
}

export function pathOf(resource: Resource, namespace?: string, name?: string): string {
  const parts = resource.split('/');
  const plural = parts.pop();
  const root = parts.length === 1 ? 'api' : 'apis';
  return ['', root, ...parts, ...(namespace ? ['namespaces', namespace] : []), plural, ...(name ? [name] : [])].join(
    '/',
  );
}

/** A small Kubernetes client on `node:https`, which unlike `fetch` never gives up on a quiet watch. */
export class Api {
  private readonly agent: Agent;

  constructor(
    private readonly connection: Connection,
    private readonly fieldManager = 'lab',
  ) {
    // The API server closes an idle connection after 90 s, and a request could race with that. Watches stay open.
    this.agent = new Agent({ ca: connection.ca, keepAlive: true, timeout: 60_000 });
  }

  /** The object, or undefined if it or its kind does not exist. */
  async get(resource: Resource, name: string, namespace?: string): Promise<KubeObject | undefined> {
    return this.call('GET', pathOf(resource, namespace, name)).catch(ifMissing(undefined));
  }

  /** The objects of one namespace or of all; none if the kind does not exist. */
  async list(resource: Resource, namespace?: string): Promise<KubeObject[]> {
    return (await this.call('GET', pathOf(resource, namespace)).catch(ifMissing({ items: [] }))).items;
  }

  create(resource: Resource, object: KubeObject): Promise<KubeObject> {
    return this.call('POST', pathOf(resource, object.metadata.namespace), object);
  }

  /** A JSON merge patch. */
  patch(resource: Resource, target: KubeObject, patch: object, subresource?: 'status'): Promise<KubeObject> {
    const path = pathOf(resource, target.metadata.namespace, target.metadata.name);
    return this.call('PATCH', subresource ? `${path}/${subresource}` : path, patch);
  }

  /** A merge patch that is refused if `seen` is out of date, as a controller's update is. */
  update(resource: Resource, seen: KubeObject, changes: Record<string, any>, subresource?: 'status') {
    const metadata = { ...changes.metadata, resourceVersion: seen.metadata.resourceVersion };
    return this.patch(resource, seen, { ...changes, metadata }, subresource);
  }

  async delete(resource: Resource, target: KubeObject, options: object = {}): Promise<void> {
    const path = pathOf(resource, target.metadata.namespace, target.metadata.name);
    await this.call('DELETE', path, options).catch(ifMissing(undefined));
  }

  async call(method: string, path: string, body?: object, accept?: string): Promise<any> {
    return JSON.parse(await text(await this.open(method, path, body, accept)));
  }

  /** The response as a stream. Rejects with an ApiError if the API server refuses the request. */
  async open(method: string, path: string, body?: object, accept = 'application/json'): Promise<IncomingMessage> {
    const payload = body ? JSON.stringify(body) : '';
    const headers = {
      accept,
      authorization: `Bearer ${this.connection.token}`,
      'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
      'content-length': Buffer.byteLength(payload),
      // The API server names the field manager after the user agent.
      'user-agent': this.fieldManager,
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.connection.server + path, { method, headers, agent: this.agent }, resolve)
        .on('error', reject)
        .end(payload);
    });
    const code = response.statusCode ?? 0;
    if (code >= 400) throw new ApiError(code, `${method} ${path}: ${code} ${await text(response)}`);
    return response;
  }

  close(): void {
    this.agent.destroy();
  }
}

function ifMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (hasCode(error, 404)) return fallback;
    throw error;
  };
}
