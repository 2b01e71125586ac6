import { apiVersionOf, type ObjectFacts } from '../kubernetes/facts';
import { keyOf } from '../kubernetes/identity';
import type { Labels } from '../kubernetes/manifest';
import type { JsonPatchOperation } from '../kubernetes/patches';
import { toYaml } from '../kubernetes/yaml';
import type { Build } from '../upstream/catalog';
import type { Kustomization, PatchTarget } from '../upstream/kustomize';
import { nonEmpty, sortedUnique } from '../util/collections';
import { escapeRegExp } from '../util/text';
import { embeddedEdits } from './embedded-edits';
import { withLiteralText } from './literal-text';
import type { Scheduled } from './schedule';

type KustomizePatch = NonNullable<Kustomization['patches']>[number];

/** kustomize drops such an object last, after its `vars` and name references have been resolved. */
const LOCAL_CONFIG: Labels = { 'config.kubernetes.io/local-config': 'true' };

const anyOf = (texts: readonly string[]): string => sortedUnique(texts).map(escapeRegExp).join('|');

/** The objects must share a kind and a namespace. */
function targetOf(objects: readonly ObjectFacts[]): PatchTarget {
  const { group, kind, namespace } = objects[0]!;
  return { group: group || undefined, kind, namespace, name: anyOf(objects.map(({ name }) => name)) };
}

function mergePatch(
  target: PatchTarget,
  sample: ObjectFacts,
  merge: Readonly<Record<string, unknown>>,
): KustomizePatch {
  // kustomize requires a name, but goes by the target.
  const metadata = { name: 'any', ...(merge.metadata as object | undefined) };
  return { target, patch: toYaml({ apiVersion: apiVersionOf(sample), kind: sample.kind, ...merge, metadata }) };
}

/** One patch for all objects of a kind and namespace that get the same annotations. Merging keeps their others. */
function annotationPatches(objects: readonly { facts: ObjectFacts; annotations: Labels }[]): KustomizePatch[] {
  const groups = Map.groupBy(objects, ({ facts, annotations }) =>
    JSON.stringify([facts.group, facts.kind, facts.namespace, annotations]),
  );
  return [...groups.values()].map((group) => {
    const { facts, annotations } = group[0]!;
    return mergePatch(targetOf(group.map((object) => object.facts)), facts, { metadata: { annotations } });
  });
}

const leaveOut = (objects: readonly ObjectFacts[]): KustomizePatch[] =>
  annotationPatches(objects.map((facts) => ({ facts, annotations: LOCAL_CONFIG })));

function ownPatches({ facts, upstream, restart }: Scheduled, omit = facts.omit): KustomizePatch[] {
  const target = targetOf([facts]);
  const omitted = omit?.length ? [{ target, patch: toYaml(omit.map((path) => ({ op: 'remove', path }))) }] : [];
  // kustomize writes and reads the whole object for each patch, so JSON patches in a row become one.
  const runs: (JsonPatchOperation[][] | KustomizePatch)[] = [];
  for (const patch of upstream!.patches) {
    const last = runs.at(-1);
    if (patch.type === 'merge') runs.push(mergePatch(target, facts, patch.merge));
    else if (patch.type === 'json' && Array.isArray(last)) last.push([...patch.operations]);
    else if (patch.type === 'json') runs.push([[...patch.operations]]);
  }
  const asked = runs.map((run) => (Array.isArray(run) ? { target, patch: toYaml(run.flat()) } : run));
  return [...omitted, ...asked, ...(restart ? [mergePatch(target, facts, restart)] : [])];
}

/**
 * A target with a namespace misses an object that gets its own later, from the overlay or from Argo CD.
 * So it keeps one only for a kind of which the build has one name twice.
 */
function withoutNeedlessNamespaces(
  patches: readonly KustomizePatch[],
  objects: readonly ObjectFacts[],
): KustomizePatch[] {
  const namesakes = [...Map.groupBy(objects, ({ kind, name }) => `${kind}/${name}`).values()].filter(
    ({ length }) => length > 1,
  );
  const ambiguous = new Set(namesakes.map(([first]) => first!.kind));
  return patches.map(({ target, patch }) => ({
    target: ambiguous.has(target.kind!) ? target : { ...target, namespace: undefined },
    patch,
  }));
}

/** Every change to one build. Its paths are relative to its repository. */
export function wholeOverlay(build: Build, kept: readonly Scheduled[]): Kustomization {
  const keptObjects = new Set(kept.map(({ upstream }) => upstream!.original));
  const dropped = build.objects.filter((object) => !keptObjects.has(object));
  // A generated object that is still named is deleted outright, so that the name stays plain for its replacement.
  const named = new Set(kept.flatMap(({ upstream }) => upstream!.original.references ?? []).map(({ to }) => to));
  const isDeleted = (facts: ObjectFacts): boolean => Boolean(facts.hashed) && named.has(keyOf(facts));
  const deletions = dropped
    .filter(isDeleted)
    .map((facts) => mergePatch(targetOf([facts]), facts, { $patch: 'delete' }));
  const literal = kept.map(withLiteralText);
  const embedded = embeddedEdits(literal);
  const patches = [
    ...literal.flatMap((object) => ownPatches(object)),
    ...annotationPatches(kept),
    ...deletions,
    ...leaveOut(dropped.filter((facts) => !isDeleted(facts))),
    ...embedded.patches,
  ];
  return {
    namespace: build.namespace,
    resources: build.paths,
    components: build.mixins,
    patches: withoutNeedlessNamespaces(patches, build.objects),
    configMapGenerator: embedded.configMapGenerator,
    replacements: embedded.replacements,
  };
}

/** Patches for objects that `wholeOverlay` has already built into `file`. */
export function lateOverlay(build: Build, late: readonly Scheduled[], file: string): Kustomization {
  const patches = [...late.flatMap((object) => ownPatches(object, [])), ...annotationPatches(late)];
  return { resources: [file], patches: withoutNeedlessNamespaces(patches, build.objects) };
}

/** Narrows a build's overlay to the objects of one layer. */
export function layerOverlay(base: string, kept: readonly Scheduled[], layer: string): Kustomization {
  const ownKinds = new Set(kept.filter((object) => object.layer.name === layer).map(({ facts }) => facts.kind));
  const others = kept.filter((object) => object.layer.name !== layer).map(({ facts }) => facts);
  const wholeKinds = others.filter(({ kind }) => !ownKinds.has(kind));
  const byKind = wholeKinds.slice(0, 1).map((sample) =>
    mergePatch({ kind: anyOf(wholeKinds.map(({ kind }) => kind)) }, sample, {
      metadata: { annotations: LOCAL_CONFIG },
    }),
  );
  const patches = [...byKind, ...leaveOut(others.filter(({ kind }) => ownKinds.has(kind)))];
  return {
    resources: [base],
    patches: nonEmpty(
      withoutNeedlessNamespaces(
        patches,
        kept.map(({ facts }) => facts),
      ),
    ),
  };
}

export function kustomizationYaml(kustomization: object): string {
  return toYaml({ apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', ...kustomization });
}
