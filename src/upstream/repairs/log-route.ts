import { deny } from '../edits';
import type { Repair } from './repair';

/** The server decodes an escaped slash before it picks a route, and the mesh does not. */
const PATHS = ['/apis/v1alpha1*', '/apis%2F*', '/apis%2f*'];

export const logRoute: Repair = {
  id: 'log-route',
  components: ['pipelines'],
  reason: "The API server of Pipelines gives any profile's logs to any pod",
  source: 'CVE-2026-118759',
  // Without the port, a rule on paths would also refuse all that is not HTTP.
  edits: (release) => [deny(release.role('pipelines.api'), 'log-route', { ports: ['8888'], paths: PATHS })],
};
