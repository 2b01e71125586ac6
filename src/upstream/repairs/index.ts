import { acmeRights } from './acme-rights';
import { archivedLogs } from './archived-logs';
import { artifactRoute } from './artifact-route';
import { directModelCalls } from './direct-model-calls';
import { floatingTags } from './floating-tags';
import { istioImages } from './istio-images';
import { knativeOwnership } from './knative-ownership';
import { logRoute } from './log-route';
import { metadataRoute } from './metadata-route';
import { migrationTime } from './migration-time';
import { modelCatalog } from './model-catalog';
import { objectStore } from './object-store';
import { privatePipelines } from './private-pipelines';
import { profileHookCallers } from './profile-hook-callers';
import type { Repair } from './repair';
import { uiGuard } from './ui-guard';
import { viewerRights } from './viewer-rights';

/** Those that every release needs. A table adds its own. */
export const COMMON_REPAIRS: readonly Repair[] = [
  istioImages,
  knativeOwnership,
  acmeRights,
  objectStore,
  privatePipelines,
  logRoute,
  metadataRoute,
  artifactRoute,
  profileHookCallers,
  uiGuard,
  archivedLogs,
  migrationTime,
  floatingTags,
  modelCatalog,
  viewerRights,
  directModelCalls,
];
