import { ApiObject, App, Chart, type IResolver, Lazy, resolve } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { parsePointer } from '../kubernetes/field-paths';
import type { Manifest } from '../kubernetes/manifest';
import type { Patch } from '../kubernetes/patches';
import { copyOf, isRecord } from '../util/merge';

/** cdk8s puts these after an app's own. */
const BUILT_IN_RESOLVERS = new App().resolvers.length;

/** The resolvers that the program gave its app. */
export function resolversOf({ node }: IConstruct): IResolver[] {
  return (node.root as App).resolvers.slice(0, -BUILT_IN_RESOLVERS);
}

const isDeferred = (value: unknown): boolean =>
  value instanceof Lazy || typeof (value as { resolve?: unknown } | null)?.resolve === 'function';

/** Whether a value in it is only known at synthesis. */
export function holdsDeferred(value: unknown): boolean {
  return isDeferred(value) || (typeof value === 'object' && value !== null && Object.values(value).some(holdsDeferred));
}

/** A copy, so that the caller may reuse its object, in which what is deferred stays so. */
export function snapshot<T>(value: T): T {
  if (!holdsDeferred(value)) return value === undefined ? value : copyOf(value);
  if (isDeferred(value)) return value;
  if (!isRecord(value)) return (value as unknown[]).map(snapshot) as T;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, snapshot(inner)])) as T;
}

type Subject = Pick<Manifest, 'apiVersion' | 'kind' | 'metadata'>;

/** `value` as cdk8s would write it at `path` of an object like `subject`. */
export function resolved<T>(scope: IConstruct, subject: Subject, value: T, path: string[] = []): T {
  const resolvers = resolversOf(scope);
  if (resolvers.length === 0 && !holdsDeferred(value)) return value;
  const { apiVersion, kind, metadata } = subject;
  const chart = new Chart(new App({ resolvers }), 'scratch');
  const object = new ApiObject(chart, 'subject', {
    apiVersion,
    kind,
    metadata: { name: metadata.name, namespace: metadata.namespace },
  });
  return snapshot(resolve(path, value, object) as T);
}

export function resolvedPatch(scope: IConstruct, subject: Subject, patch: Patch): Patch {
  const at = <T>(value: T, ...path: string[]): T => resolved(scope, subject, value, path);
  if (patch.type === 'merge') return { ...patch, merge: at(patch.merge) };
  if (patch.type === 'embedded') return { ...patch, value: at(patch.value, patch.fieldPath) };
  const operations = patch.operations.map((operation) => ({
    ...operation,
    value: at(operation.value, ...parsePointer(operation.path).map(String)),
  }));
  return { ...patch, operations };
}
