import { setEnv } from '../edits';
import type { Repair } from './repair';

export const privatePipelines: Repair = {
  id: 'private-pipelines',
  components: ['pipelines'],
  reason: "Any user can upload a version of a shared pipeline, which another profile's recurring run then executes",
  source: 'CVE-2026-77596',
  edits: (release) => [setEnv(release.role('pipelines.api'), { REQUIRE_NAMESPACE_FOR_PIPELINES: 'true' })],
};
