// How a root moves its children from commit to commit.

import { listAt, type Manifest } from '../kubernetes/manifest';
import { mergeMaps } from '../util/merge';
import { withOptions } from './annotations';
import { BRANCH_ANNOTATION, GATE_LABEL, type GateMode, REVISION_ANNOTATION, UNPINNED_LABEL } from './labels';
import type { ArgoCdSettings } from './settings';
import { SYNC_OPTIONS } from './sync-settings';

const BRANCH_SOURCE = 'branch';
const CRDS_GATE: GateMode = 'applied';

/** Argo CD builds a source again only if one of these has changed: its folder, or the base beside an overlay. */
const REUSES_BUILDS = { 'argocd.argoproj.io/manifest-generate-paths': '.;../base' };

const sourcesOf = (application: Manifest): object[] => listAt(application, 'spec', 'sources') as object[];
const seesBranch = ({ metadata }: Manifest): boolean => metadata.annotations?.[BRANCH_ANNOTATION] !== undefined;

/** Its root replaces this child, which ends its sync where a patch would not. */
export function replaced(application: Manifest): Manifest {
  const annotations = withOptions(application.metadata.annotations, SYNC_OPTIONS, ['Replace=true']);
  return mergeMaps(application, { metadata: { annotations } });
}

/**
 * A running sync never looks at a newer commit, and its waves have no time limit. So the child gets an empty source
 * that follows the branch, from which the gate tells when the root should stop waiting.
 */
export function interruptible(application: Manifest, emptyFolder: string, argocd: ArgoCdSettings): Manifest {
  const { labels } = application.metadata;
  if (argocd.sync === 'manual') return application;
  // CRDs are one wave, which nothing waits for. Not being replaced, their layer remembers what it has built.
  if (labels?.[GATE_LABEL] === CRDS_GATE) return mergeMaps(application, { metadata: { annotations: REUSES_BUILDS } });
  const source = { name: BRANCH_SOURCE, repoURL: argocd.repoUrl, targetRevision: argocd.revision, path: emptyFolder };
  return mergeMaps(replaced(application), {
    metadata: { annotations: { [BRANCH_ANNOTATION]: argocd.revision } },
    spec: { sources: [...sourcesOf(application), source] },
  });
}

/** The root creates this child in its wave. From then on it takes each commit by itself, whatever the others do. */
export function following(application: Manifest): Manifest {
  return mergeMaps(application, {
    metadata: { labels: { [UNPINNED_LABEL]: 'true' } },
    spec: {
      syncPolicy: {
        // Without PruneLast, access is taken away even while a webhook that is down refuses the rest.
        syncOptions: ['ApplyOutOfSyncOnly=true', 'RespectIgnoreDifferences=true'],
        retry: { refresh: true },
      },
    },
  });
}

/**
 * Layers that followed the branch would each sync on their own, in any order. This pins them to the commit that the
 * root is syncing, so that only the root moves them, wave by wave.
 */
export function rootKustomization(files: readonly string[], children: readonly Manifest[]): Record<string, unknown> {
  const named = ({ metadata }: Manifest): object => ({ kind: 'Application', name: metadata.name });
  const copy = (from: Manifest, annotation: string, target: object): object => ({
    source: { ...named(from), fieldPath: `metadata.annotations.${annotation}` },
    targets: [target],
  });
  const pin = copy(children[0]!, REVISION_ANNOTATION, {
    select: { kind: 'Application', labelSelector: `!${UNPINNED_LABEL}` },
    fieldPaths: ['spec.sources.*.targetRevision'],
  });
  const unpin = children.filter(seesBranch).map((child) =>
    copy(child, BRANCH_ANNOTATION, {
      select: named(child),
      fieldPaths: [`spec.sources.${sourcesOf(child).length - 1}.targetRevision`],
    }),
  );
  return { resources: files, replacements: [pin, ...unpin] };
}
