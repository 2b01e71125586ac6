import type { Manifest } from '../kubernetes/manifest';
import { codeOf, messageOf, UserError } from '../util/errors';
import { run } from '../util/run';

/** By default kubectl waits for ever on a server that takes a request and never answers. */
const REQUEST_TIMEOUT = '--request-timeout=3m';

const FIELD_MANAGER = 'cdk8s-kubeflow';

/** One cluster, through the user's own kubectl, so that every way to log in works. */
export class Kubectl {
  private constructor(readonly context: string) {}

  /** Fixes the context now, so that switching it in another terminal cannot redirect a running command. */
  static async connect(context?: string): Promise<Kubectl> {
    const name = context ?? (await kubectl(['config', 'current-context']).catch(noContext)).trim();
    return new Kubectl(name);
  }

  /** Secret values go in `input`, never in `args`. */
  run(args: readonly string[], input?: string): Promise<string> {
    return kubectl([`--context=${this.context}`, REQUEST_TIMEOUT, ...args], input);
  }

  /** Those of the named objects that exist; none if their kind does not. */
  get(resource: string, names: readonly string[], namespace?: string): Promise<Manifest[]> {
    if (names.length === 0) return Promise.resolve([]);
    return this.read([
      resource,
      ...(namespace ? [`--namespace=${namespace}`] : []),
      '--ignore-not-found',
      '--',
      ...names,
    ]);
  }

  /** In one namespace, or in all. */
  list(resource: string, namespace?: string): Promise<Manifest[]> {
    return this.read([resource, namespace ? `--namespace=${namespace}` : '--all-namespaces']);
  }

  /** Only the names, for cluster-scoped kinds whose objects are large. */
  async names(resource: string): Promise<string[]> {
    const table = await this.run(['get', resource, '--no-headers']);
    return table.match(/^\S+/gm) ?? [];
  }

  /** Fails if the object exists. */
  async create(manifest: Manifest): Promise<void> {
    await this.run(['create', '--filename=-'], JSON.stringify(manifest));
  }

  async apply(yaml: string, fieldManager = FIELD_MANAGER): Promise<void> {
    await this.run(
      ['apply', '--server-side', '--force-conflicts', `--field-manager=${fieldManager}`, '--filename=-'],
      yaml,
    );
  }

  /**
   * Sets a few fields of many objects. Never for one that was applied client-side: kubectl would take all its fields
   * for ours, and remove the rest.
   */
  async applyParts(items: readonly Manifest[]): Promise<void> {
    await this.run(
      ['apply', '--server-side', '--validate=false', `--field-manager=${FIELD_MANAGER}`, '--filename=-'],
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
    );
  }

  mergePatch(resource: string, metadata: Manifest['metadata'], patch: object): Promise<void> {
    return this.patch('merge', resource, metadata, patch);
  }

  jsonPatch(resource: string, metadata: Manifest['metadata'], operations: readonly object[]): Promise<void> {
    return this.patch('json', resource, metadata, operations);
  }

  /** Starts the deletion, and does not wait for finalizers. */
  async delete(resource: string, names: readonly string[], namespace?: string): Promise<void> {
    const where = namespace ? [`--namespace=${namespace}`] : [];
    if (names.length > 0)
      await this.run(['delete', resource, ...where, '--ignore-not-found', '--wait=false', '--', ...names]);
  }

  private async patch(
    type: string,
    resource: string,
    { name, namespace }: Manifest['metadata'],
    patch: object,
  ): Promise<void> {
    const where = namespace ? [`--namespace=${namespace}`] : [];
    await this.run(['patch', resource, name, ...where, `--type=${type}`, `--patch=${JSON.stringify(patch)}`]);
  }

  private async read(args: readonly string[]): Promise<Manifest[]> {
    const output = await this.run(['get', '--show-managed-fields', '--output=json', ...args]).catch(
      (error: unknown) => {
        if (/doesn't have a resource type|could not find the requested resource/.test(messageOf(error))) return '';
        throw error;
      },
    );
    if (!output.trim()) return [];
    const result = JSON.parse(output) as Manifest;
    return result.kind === 'List' ? (result.items as Manifest[]) : [result];
  }
}

function noContext(error: unknown): never {
  if (!messageOf(error).includes('current-context is not set')) throw error;
  throw new UserError('kubectl has no current context. Set KUBECONFIG, or pass --context.');
}

async function kubectl(args: readonly string[], input?: string): Promise<string> {
  try {
    return await run('kubectl', args, { input });
  } catch (error) {
    if (codeOf(error) === 'ENOENT')
      throw new UserError('kubectl is not on PATH. Install it: https://kubernetes.io/docs/tasks/tools/');
    // Lines that start like "E0102" are the client's own log, which repeats the message.
    throw new UserError(`kubectl failed: ${messageOf(error).replace(/^[EW]\d{4} .*\n/gm, '')}`);
  }
}
