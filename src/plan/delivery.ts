import type { Source } from '../argocd/application';
import { matchBuiltObjects } from '../dist/built-objects';
import { baseFolder, KUSTOMIZATION, overlayFolder } from '../dist/layout';
import type { Delivery } from '../dist/plan';
import { type Manifest, valueAt, withAnnotations } from '../kubernetes/manifest';
import { parseYaml, toYaml } from '../kubernetes/yaml';
import type { BuildJob } from '../upstream/build';
import { buildAllSync } from '../upstream/build-sync';
import type { Build } from '../upstream/catalog';
import { type GitSource, locate, type Mirrors, type PinnedRelease, remoteBase } from '../upstream/source';
import { append, sortBy } from '../util/collections';
import { copyOf, mergeMaps } from '../util/merge';
import { digest } from '../util/text';
import { crdChart } from './crd-chart';
import type { CrdSettings } from './crd-strategy';
import { directorySources, type WrittenObject } from './directory-sources';
import { splitPatches } from './late-patches';
import { kustomizationYaml, lateOverlay, layerOverlay, wholeOverlay } from './overlay';
import type { Scheduled } from './schedule';

export interface Delivered {
  readonly files: Map<string, string>;
  /** By Application. */
  readonly sources: Map<string, Source[]>;
}

export interface DeliveryOptions {
  readonly delivery: Delivery;
  /** Absent for an installation that takes nothing from upstream. */
  readonly release?: PinnedRelease;
  readonly mirrors: Mirrors;
  readonly crds: CrdSettings;
}

/** The objects that are kept of one build. */
interface Overlay {
  readonly build: Build;
  readonly source: GitSource;
  readonly kept: readonly Scheduled[];
}

/** Overlays by path if the delivery is linked, or upstream's objects by key if it is rendered. */
export type Texts = ReadonlyMap<string, string>;

/** An installation that is ready to be delivered. */
export interface Deliverable {
  readonly objects: readonly Scheduled[];
  readonly options: DeliveryOptions;
}

/** The files that Argo CD reads. Both deliveries come from the same overlays; `rendered` builds them now. */
export function deliver({ objects, options }: Deliverable, texts: Texts): Delivered {
  const { delivery, crds } = options;
  const overlays = overlaysOf(objects, options);
  const isLinked = delivery === 'linked';
  const built: Texts = isLinked ? new Map() : texts;
  const delivered: Delivered = { files: new Map(isLinked ? texts : []), sources: new Map() };
  // Each build is a source of its own, since Argo CD gives one source a minute to fetch and build.
  for (const { build, kept } of isLinked ? overlays : []) {
    for (const application of applicationsOf(kept))
      append(delivered.sources, application, { path: overlayFolder(build.name, application), type: 'kustomize' });
  }

  const written = objects.filter(({ key, manifest }) => manifest ?? built.has(key));
  for (const [application, members] of Map.groupBy(written, ({ layer }) => layer.name)) {
    const toWritten = (object: Scheduled): WrittenObject => ({
      key: object.key,
      component: object.component,
      yaml: built.get(object.key) ?? addedYaml(object),
    });
    const hasChart = crds.strategy === 'helm' && members.some((object) => object.upstream && object.facts.crd);
    const isCharted = ({ facts }: Scheduled): boolean => hasChart && facts.crd !== undefined;
    const payloads = [
      ...(hasChart ? [crdChart(application, members.filter(isCharted).map(toWritten))] : []),
      directorySources(application, members.filter((object) => !isCharted(object)).map(toWritten)),
    ];
    for (const { files, sources } of payloads) {
      for (const [path, text] of files) delivered.files.set(path, text);
      for (const source of sources) append(delivered.sources, application, source);
    }
  }
  return delivered;
}

/** The wanted objects as Argo CD will apply them. In either delivery, kustomize must build upstream's. */
export function finalObjects(
  objects: readonly Scheduled[],
  options: DeliveryOptions,
  isWanted: (object: Scheduled) => boolean,
): Manifest[] {
  const overlays = overlaysOf(objects, options).filter(({ kept }) => kept.some(isWanted));
  const built = new Map(render(overlays).flatMap((texts) => [...texts]));
  return objects.filter(isWanted).map((object) => parseYaml(built.get(object.key) ?? addedYaml(object)) as Manifest);
}

function overlaysOf(objects: readonly Scheduled[], { release, mirrors }: DeliveryOptions): Overlay[] {
  const byBuild = Map.groupBy(
    objects.filter((object) => object.upstream),
    (object) => object.upstream!.build,
  );
  return sortBy(byBuild, ([{ name }]) => name).map(([build, kept]) => ({
    build,
    kept,
    source: locate(release!, build.name, mirrors).source,
  }));
}

const applicationsOf = (kept: readonly Scheduled[]): string[] => [...new Set(kept.map(({ layer }) => layer.name))];

/**
 * The texts for installations that are much alike, as the clusters of a fleet are. What several have in common is made
 * once, and the first is what the others are compared with.
 */
export function textsOf(installations: readonly Deliverable[]): Texts[] {
  const usual = new Map(installations[0]!.objects.map((object) => [object.key, object]));
  const distinct = new Map<string, Overlay & Pick<DeliveryOptions, 'delivery'>>();
  const parts = installations.map(({ objects, options }) =>
    overlaysOf(objects, options).map(({ build, source, kept }) => {
      const { delivery, release } = options;
      const { early, late } = delivery === 'rendered' ? splitPatches(build, kept, usual) : { early: kept, late: [] };
      const changes = early.map((each) => [
        each.key,
        each.layer.name,
        each.annotations,
        each.upstream!.patches,
        each.restart,
      ]);
      const id = JSON.stringify([delivery, source, release, build.name, build.paths, build.mixins, changes]);
      return {
        whole: distinct.getOrInsertComputed(digest(id), () => ({ build, source, kept: early, delivery })),
        late,
      };
    }),
  );
  const rendered = [...distinct.values()].filter(({ delivery }) => delivery === 'rendered');
  const made = new Map<Overlay, Texts>(render(rendered).map((texts, index) => [rendered[index]!, texts]));
  const texts = parts.map(
    (own) => new Map(own.flatMap(({ whole }) => [...made.getOrInsertComputed(whole, () => link(whole))])),
  );

  const pending = parts.flatMap((own, index) => {
    const waiting = own.filter(({ late }) => late.length > 0);
    return waiting.length > 0 ? { waiting, built: texts[index]! } : [];
  });
  const jobs = pending.map(({ waiting, built }) => lateJob(waiting, built));
  buildAllSync(jobs).forEach((output, index) => {
    const { waiting, built } = pending[index]!;
    const keys = waiting.flatMap(({ late }) => late.map(({ key }) => key));
    for (const [key, yaml] of matchBuiltObjects(jobs[index]!.name, output, keys)) built.set(key, yaml);
  });
  return texts;
}

/** One run of kustomize for all builds of a cluster, each in a folder of its own. */
function lateJob(waiting: readonly { whole: Overlay; late: readonly Scheduled[] }[], built: Texts): BuildJob {
  const names = waiting.map(({ whole }) => whole.build.name);
  const files = waiting.flatMap(({ whole: { build }, late }): [string, string][] => [
    [`${build.name}/built.yaml`, late.map(({ key }) => built.get(key)).join('---\n')],
    [`${build.name}/${KUSTOMIZATION}`, JSON.stringify(lateOverlay(build, late, 'built.yaml'))],
  ]);
  return { name: names.join(', '), files, kustomization: { resources: names } };
}

function link({ build, source, kept }: Overlay): Texts {
  const kustomization = wholeOverlay(build, kept);
  const remote = (paths?: readonly string[]): string[] | undefined => paths?.map((path) => remoteBase(source, path));
  const base = {
    ...kustomization,
    resources: remote(kustomization.resources),
    components: remote(kustomization.components),
  };
  return new Map([
    [`${baseFolder(build.name)}/${KUSTOMIZATION}`, kustomizationYaml(base)],
    ...applicationsOf(kept).map((application): [string, string] => [
      `${overlayFolder(build.name, application)}/${KUSTOMIZATION}`,
      kustomizationYaml(layerOverlay('../base', kept, application)),
    ]),
  ]);
}

function render(overlays: readonly Overlay[]): Texts[] {
  const jobs = overlays.map(({ build, source, kept }) => ({
    name: build.name,
    source,
    kustomization: wholeOverlay(build, kept),
    weight: kept.reduce((sum, { facts }) => sum + facts.bytes, 0),
  }));
  const outputs = buildAllSync(jobs);
  return overlays.map(({ build, kept }, index) =>
    matchBuiltObjects(
      build.name,
      outputs[index]!,
      kept.map(({ key }) => key),
    ),
  );
}

function addedYaml({ manifest, facts, annotations, restart }: Scheduled): string {
  const annotated = withAnnotations(manifest!, annotations);
  if (!restart && !facts.omit) return toYaml(annotated);
  const body = copyOf(mergeMaps(annotated, restart));
  for (const steps of (facts.omit ?? []).map((pointer) => pointer.split('/').slice(1))) {
    delete (valueAt(body, ...steps.slice(0, -1)) as Record<string, unknown>)[steps.at(-1)!];
  }
  return toYaml(body);
}
