import { extractFacts, scopesOf } from '../kubernetes/extract';
import { keyOf, withoutHashSuffix } from '../kubernetes/identity';
import { findImages, holdsImages } from '../kubernetes/image-sites';
import type { Manifest } from '../kubernetes/manifest';
import { DEFAULT_NAMESPACE, type Scopes } from '../kubernetes/scopes';
import { parseYamlDocuments } from '../kubernetes/yaml';
import { nonEmpty, sortBy, sortedUnique } from '../util/collections';
import { messageOf, UserError } from '../util/errors';
import { buildAll } from './build';
import { type BuildSource, type Catalog, CATALOG_FORMAT, type CatalogObject } from './catalog';
import { expandedFields } from './expanded-fields';
import { type GitSource, locate, type Mirrors, type PinnedRelease } from './source';

/** What each of some builds gives. */
type Builder = (builds: readonly BuildSource[]) => Promise<string[]>;

export interface CatalogRequest {
  readonly release: PinnedRelease;
  readonly builds: readonly BuildSource[];
  readonly mixins: readonly string[];
  readonly mirrors: Mirrors;
}

/** Builds each of the folders, and keeps the facts. */
export async function generateCatalog({ release, builds, mixins, mirrors }: CatalogRequest): Promise<Catalog> {
  const sourceOf = ({ name }: BuildSource): GitSource => locate(release, name, mirrors).source;
  const build: Builder = (some) =>
    buildAll(
      some.map((each) => ({
        name: each.name,
        source: sourceOf(each),
        kustomization: { namespace: each.namespace, resources: each.paths, components: each.mixins },
      })),
    );
  let components: readonly BuildSource[] = await buildable(build, builds);
  // A kustomize Component of the distribution is out of reach for a build from another repository.
  const fits = (each: BuildSource): boolean => !sourceOf(each).sparse;
  for (const mixin of mixins) components = await withMixin(build, components, mixin, fits);

  const outputs = await build(components);
  const expands = await Promise.all(components.map((each) => expandedFields(each, sourceOf(each))));
  const built = components.map((component, index) => ({
    component: { ...component, expands: expands[index] },
    manifests: parseYamlDocuments(outputs[index]!) as Manifest[],
  }));
  const scopes = scopesOf(built.flatMap(({ manifests }) => manifests));
  const shipped = built.flatMap(({ component, manifests }) =>
    manifests.map((manifest) => ({ name: component.name, manifest })),
  );
  const byContent = Map.groupBy(shipped, ({ manifest }) => JSON.stringify(manifest));

  return {
    format: CATALOG_FORMAT,
    release,
    builds: built.map(({ component, manifests }) => {
      const twinsOf = (manifest: Manifest): readonly string[] | undefined =>
        nonEmpty(
          sortedUnique(byContent.get(JSON.stringify(manifest))!.map(({ name }) => name)).filter(
            (name) => name !== component.name,
          ),
        );
      const objects = factsOf(manifests, scopes).map((facts, index) => ({
        ...facts,
        twins: twinsOf(manifests[index]!),
      }));
      return { ...component, objects: sortBy(objects, keyOf) };
    }),
  };
}

/** A fork may break what its example does not use. Such a component is left out, with a warning. */
async function buildable(build: Builder, components: readonly BuildSource[]): Promise<BuildSource[]> {
  const broken = new Set<BuildSource>();
  const extras = components.filter(({ optional, variant }) => optional ?? variant);
  await build(components.filter((component) => !extras.includes(component)));
  for (const extra of extras) {
    await build([extra]).catch((error: unknown) => {
      broken.add(extra);
      const name = extra.variant ? `${extra.name} (${extra.variant})` : extra.name;
      process.stderr.write(`Warning: the catalog leaves out ${name}. ${messageOf(error)}\n`);
    });
  }
  return components.filter((component) => !broken.has(component));
}

/** A kustomize Component does not say what it is for, so it goes to each component whose build it changes. */
async function withMixin(
  build: Builder,
  components: readonly BuildSource[],
  mixin: string,
  fits: (component: BuildSource) => boolean,
): Promise<BuildSource[]> {
  const plain = await build(components);
  const result: BuildSource[] = [];
  const failures: unknown[] = [];
  for (const [index, component] of components.entries()) {
    const mixed = { ...component, mixins: [...(component.mixins ?? []), mixin] };
    const [output] = await build([fits(component) ? mixed : component]).catch((error: unknown) => {
      failures.push(error);
      return [plain[index]];
    });
    result.push(output === plain[index] ? component : mixed);
  }
  if (failures.length < components.filter(fits).length) return result;
  throw new UserError(
    `Upstream's example applies ${mixin}, but that fits no component built alone:\n${messageOf(failures[0])}`,
  );
}

function factsOf(manifests: readonly Manifest[], scopes: Scopes): CatalogObject[] {
  const services = new Set(manifests.filter(({ kind }) => kind === 'Service').map(({ metadata }) => metadata.name));
  const generatedNames = new Map(
    manifests
      .map(({ kind, metadata: { name } }) => [name, withoutHashSuffix({ kind, name })] as const)
      .filter(([a, b]) => a !== b),
  );
  return manifests.map((original) => {
    // A hash suffix changes with every edit, so no fact may hold one.
    const manifest = JSON.parse(
      JSON.stringify(original),
      (_, value: unknown) => generatedNames.get(value as string) ?? value,
    ) as Manifest;
    const facts = extractFacts(scopes.idOf(manifest, DEFAULT_NAMESPACE), manifest);
    return {
      ...facts,
      images: holdsImages(facts) ? nonEmpty(findImages(manifest)) : undefined,
      hashed: manifest.metadata.name !== original.metadata.name || undefined,
      // Keep only the names of Services: any other value might be a secret.
      pod: facts.pod && { ...facts.pod, hosts: nonEmpty((facts.pod.hosts ?? []).filter((host) => services.has(host))) },
    };
  });
}
