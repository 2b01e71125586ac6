import { join, posix } from 'node:path';
import { IN_CLUSTER } from '../argocd/settings';
import { didYouMean, UserError } from '../util/errors';
import { isDist, type Plan, type PlannedFleet, readPlan } from './plan';

/** The name of a fleet's Application for one cluster. No layer's name has a dot, so no two can clash. */
export function onCluster(application: string, cluster: string): string {
  return `${application}.${cluster}`;
}

/** A fleet as its hub sees it: the roots of the listed clusters, and no objects. */
export function hubPlan(plan: Plan, { clusters }: PlannedFleet): Plan {
  const applications = clusters
    .map(({ name, canary }) => ({ name: onCluster(plan.root, name), wave: canary ? 0 : 1, sources: [] }))
    .sort((a, b) => a.wave - b.wave);
  return {
    ...plan,
    argocd: { ...plan.argocd, destination: IN_CLUSTER },
    applications,
    credentials: [],
    logins: [],
    secrets: [],
    objects: [],
  };
}

/** One cluster of a fleet, with the names that its Applications have on the hub, and paths that start at `dist`. */
export function clusterPlan(dist: string, shared: Plan, fleet: PlannedFleet, cluster: string): Plan {
  const listed = fleet.clusters.find(({ name }) => name === cluster);
  if (!listed && !fleet.selector) {
    const names = fleet.clusters.map(({ name }) => name);
    throw new UserError(
      `The fleet has no cluster ${cluster}.${didYouMean(cluster, names) || ` It has ${names.join(', ')}.`}`,
    );
  }
  const folder = listed?.folder ?? '';
  const plan = folder ? readPlan(join(dist, folder)) : shared;
  return {
    ...plan,
    fleet,
    root: onCluster(plan.root, cluster),
    argocd: { ...plan.argocd, destination: { name: cluster } },
    applications: plan.applications.map((application) => ({
      ...application,
      name: onCluster(application.name, cluster),
      sources: application.sources.map((source) => ({ ...source, path: posix.join(folder, source.path) })),
    })),
    objects: plan.objects.map((object) => ({ ...object, application: onCluster(object.application, cluster) })),
  };
}

/** The folders of each cluster that has settings of its own in either version of a fleet. */
export function clusterFolderPairs(before: string | undefined, after: string | undefined): [string, string, string][] {
  if (!before || !after || !isDist(before) || !isDist(after)) return [];
  const [old, current] = [before, after].map((dist) => readPlan(dist).fleet);
  const foldersOf = (fleet?: PlannedFleet): Map<string, string | undefined> =>
    new Map(fleet?.clusters.map(({ name, folder }) => [name, folder]));
  const [from, to] = [foldersOf(old), foldersOf(current)];
  // A cluster that has left the list keeps what it has, unless the selector gives it the fleet's settings.
  return [...new Set([...to.keys(), ...(current?.selector ? from.keys() : [])])]
    .filter((name) => from.get(name) ?? to.get(name))
    .map((name) => [name, join(before, from.get(name) ?? ''), join(after, to.get(name) ?? '')]);
}
