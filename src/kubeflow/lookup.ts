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

/** `id` has all that no patch changes, and costs less than a handle's facts. */
function matchesQuery(candidate: Candidate, query: ObjectQuery, id = candidate.facts): boolean {
  return (
    (query.kind === undefined || query.kind === id.kind || query.kind === groupKindOf(id)) &&
    (query.name === undefined || query.name === id.name) &&
    (query.namespace === undefined || query.namespace === id.namespace) &&
    (query.component === undefined || query.component === candidate.component.name) &&
    (query.labels === undefined || hasLabels(candidate.facts.labels, query.labels))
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

const WORD_FIELDS = ['component', 'kind', 'namespace', 'name'] as const;
type Words = Record<(typeof WORD_FIELDS)[number], ReadonlySet<string>>;

/** Finds an installation's objects. A query with a name or a namespace looks at those that have it, not at all. */
export class Lookup {
  private readonly byName: ReadonlyMap<string | undefined, UpstreamObject[]>;
  private readonly byNamespace: ReadonlyMap<string | undefined, UpstreamObject[]>;
  private readonly names: ReadonlySet<string>;
  private words?: Words;

  constructor(
    private readonly handles: readonly UpstreamObject[],
    private readonly release: Release,
  ) {
    this.byName = Map.groupBy(handles, ({ name }) => name);
    this.byNamespace = Map.groupBy(handles, ({ namespace }) => namespace);
    const shipped = release.catalog.builds.flatMap((build) => build.objects);
    this.names = new Set([...handles, ...shipped].map(({ name }) => name));
  }

  /** The objects that fit and have not been removed. */
  all(given: ObjectQuery): UpstreamObject[] {
    const query = this.read(given);
    const found = this.matching(query);
    if (found.length === 0 && !query.optional) this.checkWords(query);
    return found.filter(({ removed }) => !removed);
  }

  /** The one object that fits, or an error with the nearest name. */
  one(given: ObjectQuery): UpstreamObject {
    const query = this.read(given);
    if (!query.kind || !query.name)
      throw new UserError('object() needs a kind and a name. Use select() to match by less.');
    const found = this.matching(query);
    if (found.length === 1) return found[0]!;
    const wanted = [query.kind, query.namespace, query.name].filter(Boolean).join('/');
    if (found.length > 1) {
      const choices = found.map(({ key, component }) => `  ${key} (${component.name})`).join('\n');
      throw new UserError(
        `${wanted} fits several objects:\n${choices}\nAlso give its namespace, its component, or its kind's group.`,
      );
    }
    this.checkWords({ component: query.component });
    const owner = componentsOf(this.release.catalog).find((component) =>
      component.objects.some((facts) => matchesQuery({ facts, component }, query)),
    );
    if (owner) {
      const build = owner.variant ? `${owner.name} (${owner.variant})` : owner.name;
      throw new UserError(`${wanted} belongs to ${build}, which is off or external. Turn it on in "components".`);
    }
    const names = this.handles.map(({ key, kind, name }) => (query.namespace ? displayKey(key) : `${kind}/${name}`));
    throw new UserError(`Kubeflow ${this.release.name} has no ${wanted}.${didYouMean(wanted, names)}`);
  }

  private read(given: ObjectQuery): ObjectQuery {
    const query = validate(querySchema, given, 'The query is not valid');
    return { ...query, name: query.name && currentName(this.release.table, query.name, this.names) };
  }

  private matching(query: ObjectQuery): UpstreamObject[] {
    const among = (index: typeof this.byName, word: string | undefined): readonly UpstreamObject[] =>
      word === undefined ? this.handles : (index.get(word) ?? []);
    const [named, placed] = [among(this.byName, query.name), among(this.byNamespace, query.namespace)];
    const fewest = named.length < placed.length ? named : placed;
    return fewest.filter((handle) => matchesQuery(handle, query, handle.initial.facts));
  }

  /** A misspelt word would select nothing. One of a component that is off is no mistake. */
  private checkWords(query: ObjectQuery): void {
    this.words ??= wordsIn(this.handles, this.release);
    for (const field of WORD_FIELDS) {
      const wanted = query[field];
      if (wanted === undefined || this.words[field].has(wanted)) continue;
      throw new UserError(
        `Kubeflow ${this.release.name} has no ${field} ${wanted}.${didYouMean(wanted, this.words[field])} ` +
          'If only some releases have it, give select() optional: true.',
      );
    }
  }
}

function wordsIn(handles: readonly Candidate[], { catalog }: Release): Words {
  const components = componentsOf(catalog);
  const objects = [...handles.map(({ facts }) => facts), ...components.flatMap((component) => component.objects)];
  const grouped = objects.flatMap((facts) => [groupKindOf(facts), facts.crd?.defines ?? []].flat());
  const builtIn = Object.keys(BUILT_IN.kinds).map((each) => each.split('/').at(-1)!);
  return {
    component: new Set([
      ...COMPONENT_NAMES,
      ISTIO_NAMESPACE,
      ...[...components, ...handles.map((each) => each.component)].map((each) => each.name),
    ]),
    kind: new Set([...grouped, ...grouped.map((each) => each.split('.')[0]!), ...builtIn]),
    namespace: new Set(objects.flatMap((facts) => facts.namespace ?? [])),
    name: new Set(objects.map((facts) => facts.name)),
  };
}
