import { join } from 'node:path';
import { ROOT_FILE } from './plan';
import type { Manifest } from '../kubernetes/manifest';
import { readManifests } from '../kubernetes/read-manifests';
import { UserError } from '../util/errors';

/** The objects of `root.yaml`. Without an Application among them, applying it would install nothing. */
export function readRootFile(dist: string): Manifest[] {
  const file = join(dist, ROOT_FILE);
  const manifests = readManifests(file);
  if (manifests.some(({ kind }) => kind === 'Application')) return manifests;
  throw new UserError(`${file} holds no Application. Synthesize again.`);
}
