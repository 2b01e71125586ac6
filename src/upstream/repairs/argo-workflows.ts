import { toPatchRelease } from './patch-releases';
import type { Repair } from './repair';

export const argoWorkflows: Repair = {
  id: 'argo-workflows',
  components: ['pipelines'],
  reason: "One badly annotated pod stops everyone's pipelines",
  source: 'CVE-2026-40886',
  edits: () => [toPatchRelease(/\/argoproj\/(workflow-controller|argoexec)$/, 'v3.7.18')],
};
