import { posix } from 'node:path';
import { gateFiles } from '../argocd/gate-files';
import type { ArgoCdSettings } from '../argocd/settings';
import type { Manifest } from '../kubernetes/manifest';
import { crdScriptFiles } from '../dist/external-crds';
import { GATE_FOLDER } from '../dist/layout';
import { needsGate, type Plan, PLAN_FILE, PLAN_FORMAT, type PlannedApplication, type Topology } from '../dist/plan';
import type { WaveMode } from '../ordering/order';
import { type Overview, pictureFiles } from './picture';
import { compareText, nonEmpty, sortBy } from '../util/collections';
import { UserError } from '../util/errors';
import { formatRecords } from '../util/text';
import { type Children, childrenOf, type Placement } from './applications';
import { checkSynthesis } from './checks';
import { withExternalCrds } from './crd-strategy';
import { credentialId, secretUses } from './credentials';
import { checkDangling } from './dangling';
import { deliver, type Deliverable, type Delivered, type DeliveryOptions, textsOf } from './delivery';
import { withHookMarkers } from './hook-marker';
import { type PlatformModel, stackedOn } from './platform';
import { withPodSecurity } from './pod-security';
import { withMeshGuards } from './mesh-guard';
import { accessProjectName, type Model } from './model';
import { rootFiles } from './root-files';
import { schedule, type Scheduled } from './schedule';
import { asOneLayer } from './single-application';

export interface SynthesisOptions extends DeliveryOptions {
  readonly name: string;
  readonly folder?: string;
  readonly argocd: ArgoCdSettings;
  readonly topology: Topology;
  readonly waves: WaveMode;
  readonly unrepaired: readonly string[];
  readonly overview?: Overview;
  readonly platform: PlatformModel | undefined;
  readonly resolve: (manifest: Manifest) => Manifest;
}

/** An installation whose objects have their waves. */
export interface Draft extends Deliverable {
  readonly model: Model;
  readonly options: SynthesisOptions;
}

export interface Synthesis {
  readonly plan: Plan;
  /** Text by path, relative to the installation's folder. */
  readonly files: ReadonlyMap<string, string>;
}

/** All that a synthesis decides, before a topology lays it out. */
export interface Outline {
  readonly plan: Plan;
  readonly placement: Placement;
  readonly children: Children;
  readonly overview: Overview;
  /** The files that the Applications read. */
  readonly payload: ReadonlyMap<string, string>;
}

const externalCrdsName = ({ name, crds }: SynthesisOptions): string | undefined =>
  crds.strategy === 'external' ? `${name}-external-crds` : undefined;

/** The model with its objects in the Applications that the topology, the CRD strategy and the platform give them. */
export function arrange(model: Model, options: SynthesisOptions): Model {
  const external = externalCrdsName(options);
  const grouped = options.topology === 'single-application' ? asOneLayer(model, options.name) : model;
  return stackedOn(options.platform, external ? withExternalCrds(grouped, options.crds, external) : grouped);
}

/** Every object with its wave. */
export function scheduled(model: Model, options: SynthesisOptions): Scheduled[] {
  checkDangling(model);
  const guarded = withMeshGuards(withPodSecurity(arrange(model, options)));
  const isInterruptible = options.topology === 'app-of-apps' && options.argocd.sync === 'automated';
  return schedule(isInterruptible ? withHookMarkers(guarded) : guarded, options.waves);
}

/** The rest of the pipeline: payload, Applications, plan. A fleet delivers by itself, to share files among clusters. */
export function outline(draft: Draft, delivered: Delivered = deliver(draft, textsOf([draft])[0]!)): Outline {
  const { model, options, objects } = draft;
  const { name, argocd, delivery, topology, platform, resolve } = options;
  const single = topology === 'single-application';
  const root = single ? name : `${name}-root`;
  const external = externalCrdsName(options);

  const platformLayers = new Set(platform?.model.objects.map(({ layer }) => layer));
  const layers = [...Map.groupBy(objects, ({ layer }) => layer)]
    .map(([layer, members]) => ({
      layer,
      objects: members,
      sources: delivered.sources.get(layer.name)!,
      isPlatforms: platformLayers.has(layer),
      isAccess: layer.project.name === accessProjectName(name),
    }))
    .sort((a, b) => byWave(a.layer, b.layer));
  const applications = [
    ...layers.map(({ layer, ...each }) => ({
      name: layer.name,
      wave: layer.wave,
      sources: each.sources,
      external: layer.name === external || undefined,
      platform: each.isPlatforms || undefined,
    })),
    ...plannedSources(platform),
  ].sort(byWave);
  if (applications.length === 0)
    throw new UserError(`${name} has no objects. Enable a component, or add an object to a layer.`);
  assertDistinct([...(single ? [] : [root]), ...applications.map((application) => application.name)]);

  const declared = [...model.credentials, ...(platform?.model.credentials ?? [])];
  const plan: Plan = {
    format: PLAN_FORMAT,
    root,
    release: options.release,
    unrepaired: nonEmpty(options.unrepaired),
    delivery,
    topology: topology === 'app-of-apps' ? undefined : topology,
    argocd: {
      namespace: argocd.namespace,
      repoUrl: argocd.repoUrl,
      revision: argocd.revision,
      destination: argocd.destination,
    },
    applications,
    storageClass: platform?.services.storageClass,
    credentials: sortBy(
      declared.map(({ credential }) => credential),
      credentialId,
    ),
    logins: model.logins,
    secrets: secretUses(objects, model.servers),
    externalComponents: nonEmpty(
      model.external.map((component) => ({
        name: component.name,
        kinds: component.objects.flatMap(({ crd }) => crd?.defines ?? []),
      })),
    ),
    objects: objects.map(({ planned }) => planned),
  };

  const placement = {
    root,
    argocd,
    topology,
    platform,
    resolve,
    folder: posix.join(argocd.path, options.folder ?? ''),
  };
  const synced = layers.filter(({ layer }) => layer.name !== external);
  const children = childrenOf(synced, placement);
  checkSynthesis(plan, objects, children.applications);
  const overview = { ...options.overview, added: objects.flatMap(({ manifest }) => manifest ?? []) };
  return { plan, placement, children, overview, payload: delivered.files };
}

/** The files of an outline. `roots` are `root.yaml` and what it syncs. */
export function layOut(
  { plan, placement, children, overview, payload }: Outline,
  roots = rootFiles(children, placement),
): Synthesis {
  const gate = needsGate(plan) ? [...gateFiles(plan.argocd.namespace)] : [];
  const files = new Map([
    ...roots,
    ...gate.map(([file, text]) => [`${GATE_FOLDER}/${file}`, text] as const),
    ...payload,
    ...crdScriptFiles(plan),
    ...pictureFiles(plan, overview),
    [PLAN_FILE, formatRecords(plan, 'objects')],
  ]);
  return { plan, files };
}

function byWave(a: Pick<PlannedApplication, 'name' | 'wave'>, b: typeof a): number {
  return a.wave - b.wave || compareText(a.name, b.name);
}

function plannedSources(platform: PlatformModel | undefined): PlannedApplication[] {
  return (platform?.applications ?? []).map(({ name, syncWave, manualStep, needsStorageClass }) => ({
    name,
    wave: syncWave,
    sources: [],
    platform: true,
    manualStep,
    needsStorageClass,
  }));
}

function assertDistinct(names: readonly string[]): void {
  const [repeated] = [...Map.groupBy(names, (name) => name)].find(([, same]) => same.length > 1) ?? [];
  if (repeated) throw new UserError(`Two Applications would be called ${repeated}. Give one another id.`);
}
