import { AppProject } from '../../imports/appproject-argoproj.io';
import { manifestOf } from '../kubernetes/authoring';
import { groupKindOf, type ObjectId, parseKey } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import { sortedUnique } from '../util/collections';
import { KEPT } from './annotations';
import { SYNC_OPTIONS, SYNC_WAVE } from './sync-settings';
import { CASCADE_FINALIZER } from './labels';
import type { ArgoCdSettings, Destination } from './settings';

/** What an AppProject allows. Kinds are written `Kind.group`. */
export interface ProjectScope {
  readonly namespaces: readonly string[] | 'any';
  readonly clusterKinds: readonly string[] | 'any';
  readonly namespacedKinds: readonly string[] | 'any';
}

export interface ProjectSpec extends ProjectScope {
  readonly name: string;
}

/** A project that a root owns. */
export interface OwnedProject extends ProjectSpec {
  /** Those that it allows besides the installation's own. */
  readonly repositories?: readonly string[];
  /** It stays when the root goes, as its Applications do. */
  readonly kept?: boolean;
}

type Allowed = readonly string[] | 'any';

function union(...lists: readonly Allowed[]): Allowed {
  return lists.includes('any') ? 'any' : sortedUnique(lists.flat());
}

export function openProject(name: string): ProjectSpec {
  return { name, namespaces: 'any', clusterKinds: 'any', namespacedKinds: 'any' };
}

/** A project that allows whatever one of `scopes` does. */
export function mergedProject(name: string, scopes: readonly ProjectScope[]): ProjectSpec {
  const merged = (field: keyof ProjectScope): Allowed => union(...scopes.map((scope) => scope[field]));
  return {
    name,
    namespaces: merged('namespaces'),
    clusterKinds: merged('clusterKinds'),
    namespacedKinds: merged('namespacedKinds'),
  };
}

/** The scope, widened to allow these objects. */
export function widened<T extends ProjectScope>(scope: T, objects: readonly ObjectId[]): T {
  return {
    ...scope,
    namespaces: union(
      scope.namespaces,
      objects.flatMap(({ namespace }) => namespace ?? []),
    ),
    clusterKinds: union(scope.clusterKinds, objects.filter(({ namespace }) => !namespace).map(groupKindOf)),
    namespacedKinds: union(scope.namespacedKinds, objects.filter(({ namespace }) => namespace).map(groupKindOf)),
  };
}

function kindList(kinds: readonly string[] | 'any'): { group: string; kind: string }[] | undefined {
  if (kinds === 'any') return [{ group: '*', kind: '*' }];
  return kinds.length > 0 ? kinds.map(parseKey).map(({ group, kind }) => ({ group, kind })) : undefined;
}

export function projectManifest(
  project: OwnedProject,
  argocd: ArgoCdSettings,
  destination: Destination,
  wave?: number,
): Manifest {
  // A pruned project waits for its layer to go. If the layer came back meanwhile, the root would wait for ever.
  const stays = project.kept ? KEPT : { ...KEPT, [SYNC_OPTIONS]: 'Prune=false' };
  const annotations = wave === undefined ? undefined : { [SYNC_WAVE]: String(wave), ...stays };
  return manifestOf(
    (scope) =>
      new AppProject(scope, 'project', {
        metadata: { name: project.name, namespace: argocd.namespace, annotations, finalizers: [CASCADE_FINALIZER] },
        spec: {
          sourceRepos: sortedUnique([argocd.repoUrl, ...(project.repositories ?? [])]),
          destinations: (project.namespaces === 'any' ? ['*'] : project.namespaces).map((namespace) => ({
            ...destination,
            namespace,
          })),
          clusterResourceWhitelist: kindList(project.clusterKinds),
          namespaceResourceWhitelist: project.namespacedKinds === 'any' ? undefined : kindList(project.namespacedKinds),
        },
      }),
  );
}
