import { z } from 'zod';
import type { UpstreamObject } from '../constructs/upstream-object';
import type { ObjectFacts } from '../kubernetes/facts';
import { displayKey, groupKindOf } from '../kubernetes/identity';
import type { Labels } from '../kubernetes/manifest';
import { BUILT_IN } from '../kubernetes/schema/built-in';
import { hasLabels } from '../kubernetes/selectors';
import { componentsOf } from '../upstream/components';
import { currentName } from '../upstream/former-names';
import type { Release } from '../upstream/release';
import { COMPONENT_NAMES, ISTIO_NAMESPACE } from '../upstream/releases/names';
import { didYouMean, UserError } from '../util/errors';
import { validate } from '../util/validate';

/** An object matches when it fits every field that is given. */
export interface ObjectQuery<Kind extends string = string> {
  /** `Certificate`, or `Certificate.cert-manager.io` where two groups share a kind. */
  readonly kind?: Kind;
  /** Without the hash suffix that kustomize adds to a generated ConfigMap or Secret. */
  readonly name?: string;
  readonly namespace?: string;
  readonly component?: string;
  readonly labels?: Labels;
  /**
   * Select nothing, and do not fail, if the release has no such kind, name, namespace or component.
   * @default false
   */
  readonly optional?: boolean;
}

type Candidate = { readonly facts: ObjectFacts; readonly component: { readonly name: string } };

function matchesQuery({ facts, component }: Candidate, query: ObjectQuery): boolean {
  return (
    (query.kind === undefined || query.kind === facts.kind || query.kind === groupKindOf(facts)) &&
    (query.name === undefined || query.name === facts.name) &&
    (query.namespace === undefined || query.namespace === facts.namespace) &&
    (query.component === undefined || query.component === component.name) &&
    hasLabels(facts.labels, query.labels)
  );
}

const text = z.string().optional();
const querySchema = z.strictObject({
  kind: text,
  name: text,
  namespace: text,
  component: text,
  labels: z.record(z.string(), z.string()).optional(),
  optional: z.boolean().optional(),
});

function readQuery(given: ObjectQuery, handles: readonly Candidate[], { table, catalog }: Release): ObjectQuery {
  const query = validate(querySchema, given, 'The query is not valid');
  if (query.name === undefined) return query;
  const objects = [...handles.map(({ facts }) => facts), ...catalog.builds.flatMap((build) => build.objects)];
  return {
    ...query,
    name: currentName(
      table,
      query.name,
      objects.map(({ name }) => name),
    ),
  };
}

/** A misspelt word would select nothing. One of a component that is off is no mistake. */
function checkWords(query: ObjectQuery, handles: readonly Candidate[], { catalog, name }: Release): void {
  const components = componentsOf(catalog);
  const objects = [...handles.map(({ facts }) => facts), ...components.flatMap((component) => component.objects)];
  const grouped = objects.flatMap((facts) => [groupKindOf(facts), facts.crd?.defines ?? []].flat());
  const builtIn = Object.keys(BUILT_IN.kinds).map((each) => each.split('/').at(-1)!);
  const words = {
    component: [
      ...COMPONENT_NAMES,
      ISTIO_NAMESPACE,
      ...[...components, ...handles.map((each) => each.component)].map((each) => each.name),
    ],
    kind: [...grouped, ...grouped.map((each) => each.split('.')[0]!), ...builtIn],
    namespace: objects.flatMap((facts) => facts.namespace ?? []),
    name: objects.map((facts) => facts.name),
  };
  for (const field of ['component', 'kind', 'namespace', 'name'] as const) {
    const wanted = query[field];
    if (wanted === undefined || words[field].includes(wanted)) continue;
    throw new UserError(
      `Kubeflow ${name} has no ${field} ${wanted}.${didYouMean(wanted, new Set(words[field]))} ` +
        'If only some releases have it, give select() optional: true.',
    );
  }
}

/** The objects that fit and have not been removed. */
export function findAll(objects: readonly UpstreamObject[], given: ObjectQuery, release: Release): UpstreamObject[] {
  const query = readQuery(given, objects, release);
  const found = objects.filter((object) => matchesQuery(object, query));
  if (found.length === 0 && !query.optional) checkWords(query, objects, release);
  return found.filter(({ removed }) => !removed);
}

/** The one object that fits, or an error with the nearest name. */
export function findOne(objects: readonly UpstreamObject[], given: ObjectQuery, release: Release): UpstreamObject {
  const query = readQuery(given, objects, release);
  if (!query.kind || !query.name)
    throw new UserError('object() needs a kind and a name. Use select() to match by less.');
  const found = objects.filter((object) => matchesQuery(object, query));
  if (found.length === 1) return found[0]!;
  const wanted = [query.kind, query.namespace, query.name].filter(Boolean).join('/');
  if (found.length > 1) {
    const choices = found.map(({ key, component }) => `  ${key} (${component.name})`).join('\n');
    throw new UserError(
      `${wanted} fits several objects:\n${choices}\nAlso give its namespace, its component, or its kind's group.`,
    );
  }
  checkWords({ component: query.component }, objects, release);
  const owner = componentsOf(release.catalog).find((component) =>
    component.objects.some((facts) => matchesQuery({ facts, component }, query)),
  );
  if (owner) {
    const build = owner.variant ? `${owner.name} (${owner.variant})` : owner.name;
    throw new UserError(`${wanted} belongs to ${build}, which is off or external. Turn it on in "components".`);
  }
  const names = objects.map(({ key, facts }) => (query.namespace ? displayKey(key) : `${facts.kind}/${facts.name}`));
  throw new UserError(`Kubeflow ${release.name} has no ${wanted}.${didYouMean(wanted, names)}`);
}
