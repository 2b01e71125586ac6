import { posix } from 'node:path';
import { layerApplication, type Source } from '../argocd/application';
import { ignoreRuleFor } from '../argocd/ignore-rules';
import type { ApplicationMaker } from '../argocd/metadata-set';
import { type OwnedProject, widened } from '../argocd/project';
import { ANY_CLUSTER, type ArgoCdSettings } from '../argocd/settings';
import { following } from '../argocd/under-root';
import { onPlatform, unpinnedIfNeeded } from '../argocd/variations';
import type { Topology } from '../dist/plan';
import { listAt, type Manifest, textAt } from '../kubernetes/manifest';
import { mergeMaps } from '../util/merge';
import type { PlatformModel } from './platform';
import type { ModelLayer } from './model';
import type { Scheduled } from './schedule';

export interface FilledLayer {
  readonly layer: ModelLayer;
  readonly objects: readonly Scheduled[];
  readonly sources: readonly Source[];
  readonly isPlatforms: boolean;
  /** It holds who may use which profile. */
  readonly isAccess: boolean;
}

export interface Placement {
  readonly root: string;
  readonly topology: Topology;
  readonly argocd: ArgoCdSettings;
  /** The path of the installation's folder in the repository. */
  readonly folder: string;
  readonly platform: PlatformModel | undefined;
  /** Applies the app's resolvers to one of Argo CD's objects. */
  readonly resolve: (manifest: Manifest) => Manifest;
}

/** What a root owns. It owns the projects too, so that a commit can widen them. */
export interface Children {
  readonly projects: readonly OwnedProject[];
  readonly applications: readonly Manifest[];
}

export function childrenOf(layers: readonly FilledLayer[], placement: Placement): Children {
  const { argocd, platform } = placement;
  const sourced = platform?.applications.map(sourcedApplication(placement, platform)) ?? [];
  const applications = [...layerApplications(layers, placement), ...sourced].map((each) =>
    placement.resolve(unpinnedIfNeeded(each, argocd)),
  );
  if (argocd.project) return { applications, projects: [] };
  const own = layers.filter(({ isPlatforms }) => !isPlatforms);
  const below = platform ? [platformProject(platform.name, sourced)] : [];
  return { applications, projects: [...below, ...projectsOf(own, argocd)] };
}

export function sourcedApplication({ root, argocd }: Placement, platform: PlatformModel): ApplicationMaker {
  return ({ name, syncWave: wave, namespace, appPath, spec }) => {
    const project = argocd.project ?? platform.name;
    // Given no type of source, Argo CD tells it from the folder's content.
    const sources: Source[] = [{ path: appPath, type: 'kustomize' }];
    const layer = { name, root, wave, project, namespace, sources, ignoreRules: [], onlyCrds: false };
    return mergeMaps(onPlatform(layerApplication(layer, argocd), platform.endlessRetry), { spec });
  };
}

function layerApplications(layers: readonly FilledLayer[], placement: Placement): Manifest[] {
  const { root, argocd, folder, platform } = placement;
  const autoscaled = new Set(
    layers
      .flatMap(({ objects }) => objects.flatMap(({ facts }) => facts.references ?? []))
      .filter(({ slot }) => slot === 'scaleTargetRef')
      .map(({ to }) => to),
  );
  return layers.map(({ layer, objects, sources, isPlatforms, isAccess }, index) => {
    const spec = {
      name: layer.name,
      root,
      wave: layer.wave,
      project: argocd.project ?? (isPlatforms ? platform!.name : layer.project.name),
      namespace: layer.namespace,
      sources: sources.map((source) => ({ ...source, path: posix.join(folder, source.path) })),
      ignoreRules: objects.flatMap(
        ({ key, facts }) => ignoreRuleFor(facts, autoscaled.has(key), argocd.ignoreCrdAnnotations) ?? [],
      ),
      onlyCrds: objects.every(({ facts }) => facts.crd),
      passesEarly: passesEarly(objects, layers.slice(index + 1)),
    };
    const application = layerApplication(spec, argocd);
    if (isPlatforms) return onPlatform(application, platform!.endlessRetry);
    // A workload needs the order of an upgrade.
    const follows = isAccess && mayFollow(placement) && !objects.some(({ facts }) => facts.pod);
    return follows ? following(application) : application;
  });
}

/** In a fleet, a commit must pass the canaries first, and may give a cluster another folder. */
function mayFollow({ topology, argocd }: Placement): boolean {
  const isFleet = 'name' in argocd.destination && argocd.destination.name === ANY_CLUSTER.name;
  return topology === 'app-of-apps' && argocd.sync === 'automated' && !isFleet;
}

/** Whether the last wave starts pods that nothing later needs. Only upstream's needs are known well enough. */
function passesEarly(objects: readonly Scheduled[], later: readonly FilledLayer[]): boolean {
  const wave = objects.reduce((most, { planned }) => Math.max(most, planned.wave), -Infinity);
  const last = objects.filter(({ planned }) => planned.wave === wave);
  const workloads = last.filter(({ facts }) => facts.pod);
  const keys = new Set(last.map(({ key }) => key));
  return (
    workloads.length > 0 &&
    workloads.every(({ upstream }) => upstream) &&
    (later[0]?.objects.some(({ upstream }) => upstream) ?? false) &&
    later.every((each) => each.objects.every(({ planned }) => !planned.needs?.some(({ to }) => keys.has(to))))
  );
}

/** What a chart holds is unknown here, so only the repositories are limited. */
function platformProject(name: string, sourced: readonly Manifest[]): OwnedProject {
  const repositories = sourced
    .flatMap((application) => listAt(application, 'spec', 'sources'))
    .flatMap((source) => textAt(source, 'repoURL') ?? []);
  return { name, namespaces: 'any', clusterKinds: 'any', namespacedKinds: 'any', repositories, kept: true };
}

function projectsOf(layers: readonly FilledLayer[], { permit }: ArgoCdSettings): OwnedProject[] {
  return [...Map.groupBy(layers, ({ layer }) => layer.project.name).values()].map((members) => {
    const { project } = members[0]!.layer;
    const namespaces = [...permit.namespaces, ...members.map(({ layer }) => layer.namespace)];
    const permitted = {
      ...project,
      namespaces: project.namespaces === 'any' ? project.namespaces : [...project.namespaces, ...namespaces],
      clusterKinds:
        project.clusterKinds === 'any' ? project.clusterKinds : [...project.clusterKinds, ...permit.clusterKinds],
    };
    return widened(
      permitted,
      members.flatMap(({ objects }) => objects.map(({ facts }) => facts)),
    );
  });
}
