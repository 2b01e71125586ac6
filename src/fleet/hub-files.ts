import { posix } from 'node:path';
import type { ApplicationSetSpecGenerators } from '../../imports/applicationset-argoproj.io';
import { SYNC_WAVE } from '../argocd/sync-settings';
import { rootApplication } from '../argocd/application';
import { applicationSet, expression } from '../argocd/application-set';
import { GATE_LABEL, type GateMode, REVISION_ANNOTATION, ROOT_LABEL } from '../argocd/labels';
import { mergedProject, type OwnedProject, projectManifest } from '../argocd/project';
import { replaced } from '../argocd/under-root';
import { withoutCascade } from '../argocd/variations';
import { onCluster } from '../dist/fleet';
import { APPLICATIONS_FOLDER, FLEET_FOLDER } from '../dist/layout';
import type { PlannedFleet } from '../dist/plan';
import type { Manifest } from '../kubernetes/manifest';
import type { Placement } from '../plan/applications';
import { folderFiles, rootFile } from '../plan/root-files';
import { mergeMaps } from '../util/merge';

const WAVES = { projects: -1, canaries: 0, others: 1 };

/**
 * `root.yaml` and what it syncs: the projects, then the canaries' roots, then an ApplicationSet for all other roots.
 * RollingSync could put canaries first too, but it starts a later step whenever that one notices a commit sooner.
 */
export function hubFiles(
  fleet: PlannedFleet,
  projects: readonly OwnedProject[],
  placement: Placement,
): Map<string, string> {
  const { root, argocd, folder } = placement;
  const pathOf = (own = ''): string => posix.join(folder, own, APPLICATIONS_FOLDER);
  // A cluster that has left the fleet keeps running, and needs its projects for that.
  const merged = [...Map.groupBy(projects, ({ name }) => name)].map(([name, same]) =>
    projectManifest({ ...mergedProject(name, same), kept: true }, argocd, argocd.destination, WAVES.projects),
  );
  const canaries = fleet.clusters
    .filter(({ canary }) => canary)
    .map(({ name, folder: own }) => underGate(clusterRoot(placement, name, JSON.stringify(name), pathOf(own))));
  const template = clusterRoot(
    placement,
    expression('.nameNormalized'),
    expression('toJson .name'),
    expression('.values.path'),
  );
  const annotations = { [SYNC_WAVE]: String(WAVES.others), [REVISION_ANNOTATION]: argocd.revision };
  const set = applicationSet({ name: root, namespace: argocd.namespace, annotations }, template, {
    generators: generatorsOf(fleet, pathOf),
  });
  return new Map([
    ...folderFiles(FLEET_FOLDER, [...merged, ...canaries, set].map(placement.resolve), pinnedToTheRoot),
    rootFile(placement, FLEET_FOLDER, true),
  ]);
}

function generatorsOf(
  { clusters, selector }: PlannedFleet,
  pathOf: (own?: string) => string,
): ApplicationSetSpecGenerators[] {
  const elements = clusters
    .filter(({ canary }) => !canary)
    .map(({ name, folder }) => ({ name, nameNormalized: name, values: { path: pathOf(folder) } }));
  if (!selector) return [{ list: { elements } }];
  const unlisted = { key: 'nameNormalized', operator: 'NotIn', values: clusters.map(({ name }) => name) };
  return [
    { list: { elements } },
    {
      clusters: { selector: { matchLabels: selector }, values: { path: pathOf() } },
      selector: clusters.length > 0 ? { matchExpressions: [unlisted] } : undefined,
    },
  ];
}

/** The usual root, which also gives the shared layers this cluster's name and sends them there. */
function clusterRoot({ root, argocd }: Placement, suffix: string, quotedName: string, path: string): Manifest {
  const application = rootApplication(
    { name: onCluster(root, suffix), project: argocd.project ?? root, path },
    { ...argocd, sync: 'automated' },
  );
  const patch = `[{"op": "replace", "path": "/spec/destination/name", "value": ${quotedName}}]`;
  return mergeMaps(withoutCascade(application), {
    metadata: { labels: { [ROOT_LABEL]: root } },
    spec: {
      source: {
        kustomize: { nameSuffix: onCluster('', suffix), patches: [{ target: { kind: 'Application' }, patch }] },
      },
      // A retry keeps its commit, so this root must give up before it can take a fix.
      syncPolicy: { retry: { limit: argocd.retry.limit } },
    },
  });
}

function underGate(application: Manifest): Manifest {
  const gate: GateMode = 'root';
  const metadata = { labels: { [GATE_LABEL]: gate }, annotations: { [SYNC_WAVE]: String(WAVES.canaries) } };
  return replaced(mergeMaps(application, { metadata }));
}

/** Only the fleet's root follows the branch. It moves each cluster's root to its own commit. */
function pinnedToTheRoot(resources: string[]): object {
  const source = { kind: 'ApplicationSet', fieldPath: `metadata.annotations.${REVISION_ANNOTATION}` };
  const targets = [
    { select: { kind: 'Application' }, fieldPaths: ['spec.source.targetRevision'] },
    { select: { kind: 'ApplicationSet' }, fieldPaths: ['spec.template.spec.source.targetRevision'] },
  ];
  return { resources, replacements: [{ source, targets }] };
}
