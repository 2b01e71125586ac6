import { listAt, type Manifest, recordAt, textAt } from '../kubernetes/manifest';
import { mergeMaps } from '../util/merge';
import { SYNC_OPTIONS } from './sync-settings';
import { GATE_LABEL, type GateMode, UNPINNED_LABEL } from './labels';
import type { ArgoCdSettings } from './settings';

// Each of these starts from a layer's Application, so that all topologies share its sources, options and backoff.

/** Each try reads the newest commit, so a fix ends the retrying. */
const ENDLESS_RETRY = { limit: -1, refresh: true };

/** Deleting the root leaves such an object in place. */
export const OUTLIVES_ROOT = 'Delete=false';

/** The Application with no root above it: it follows the branch itself. */
export function standalone(application: Manifest, { sync }: ArgoCdSettings): Manifest {
  const { name, namespace, finalizers } = application.metadata;
  const syncPolicy = {
    ...recordAt<unknown>(application, 'spec', 'syncPolicy'),
    automated: sync === 'automated' ? { prune: true, selfHeal: true } : undefined,
  };
  const spec = {
    ...recordAt<unknown>(application, 'spec'),
    syncPolicy: mergeMaps(syncPolicy, { retry: ENDLESS_RETRY }),
  };
  return { ...application, metadata: { name, namespace, finalizers }, spec };
}

/** Deleting the Application leaves its objects in place. */
export function withoutCascade(application: Manifest): Manifest {
  const { finalizers: _finalizers, ...metadata } = application.metadata;
  return { ...application, metadata };
}

/** An Application of the platform. It deletes nothing, and takes over what is there by server-side apply. */
export function onPlatform(application: Manifest, endlessRetry: boolean): Manifest {
  const gate: GateMode = 'unpruned';
  return mergeMaps(withoutCascade(application), {
    metadata: { labels: { [GATE_LABEL]: gate }, annotations: { [SYNC_OPTIONS]: OUTLIVES_ROOT } },
    spec: {
      syncPolicy: {
        automated: { prune: false },
        syncOptions: ['ServerSideApply=true', 'RespectIgnoreDifferences=true', 'CreateNamespace=true'],
        ...(endlessRetry && { retry: ENDLESS_RETRY }),
      },
    },
  });
}

/**
 * The root pins a child to its own commit, which only exists in its own repository. A retry keeps its commit, so a
 * child that retries without limit must follow the branch too.
 */
export function unpinnedIfNeeded(application: Manifest, { repoUrl, revision }: ArgoCdSettings): Manifest {
  const isOwn = (source: unknown): boolean =>
    textAt(source, 'repoURL') === repoUrl && textAt(source, 'targetRevision') === revision;
  const isEndless = recordAt<number>(application, 'spec', 'syncPolicy', 'retry')?.limit === ENDLESS_RETRY.limit;
  if (!isEndless && listAt(application, 'spec', 'sources').every(isOwn)) return application;
  return mergeMaps(application, { metadata: { labels: { [UNPINNED_LABEL]: 'true' } } });
}
