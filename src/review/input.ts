import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { argoCdFiles } from '../dist/argocd-files';
import { loadManifests } from '../dist/load';
import { isDist, type Plan, readPlan, ROOT_FILE } from '../dist/plan';
import { scopesOf } from '../kubernetes/extract';
import { keyOf, type ObjectId } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import { parseManifests, readManifests, readManifestsAt, readManifestStream } from '../kubernetes/read-manifests';
import { DEFAULT_NAMESPACE } from '../kubernetes/scopes';
import type { Mirrors } from '../upstream/source';
import { UserError } from '../util/errors';
import { readRootFile } from '../dist/root-file';

export interface InputObject {
  /** With the name that it has in the cluster, hash suffix included. */
  readonly id: ObjectId;
  readonly key: string;
  readonly application: string;
  /** The file that it came from. */
  readonly origin: string;
  readonly manifest: Manifest;
}

/** What `check` and `diff` look at: a synthesized folder, or plain manifests that count as one Application. */
export interface Input {
  readonly path: string;
  /** Absent for plain manifests. */
  readonly plan?: Plan;
  /** The root, the layers' Applications and their AppProjects; empty for plain manifests. */
  readonly argocd: readonly Manifest[];
  /** Duplicates included. */
  readonly objects: readonly InputObject[];
}

export const PLAIN_APPLICATION = 'manifests';
export const STANDARD_INPUT = '-';

/** The synthesized folders directly inside `path`, which a program with several environments writes. */
export function installationsAt(path: string): string[] {
  if (path === STANDARD_INPUT || isDist(path) || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(path)
    .sort()
    .map((name) => join(path, name))
    .filter(isDist);
}

/** The latest file of each name. The clusters of a fleet share most, and rules remember what they found in an object. */
export type ParsedFiles = Map<string, { readonly yaml: string; readonly manifests: readonly Manifest[] }>;

/** Reads a synthesized folder in either delivery, a folder or file of manifests, or standard input for `-`. */
export async function readInput(path: string, mirrors: Mirrors = {}, parsed: ParsedFiles = new Map()): Promise<Input> {
  if (path === STANDARD_INPUT) return plain(path, [await readStandardInput()]);
  // A folder of installations is no folder of manifests: readPlan refuses it, and names them.
  if (!isDist(path) && installationsAt(path).length === 0) return plain(path, await readManifestsAt(path));

  const plan = readPlan(path);
  const groups = (await loadManifests(path, plan, mirrors)).map(({ application, name, yaml }) => {
    const origin = `${application}/${name}`;
    if (parsed.get(origin)?.yaml !== yaml) parsed.set(origin, { yaml, manifests: parseManifests(yaml, origin) });
    return { application, origin, manifests: parsed.get(origin)!.manifests };
  });
  const argocd = argoCdFiles(path).flatMap((file) =>
    file === join(path, ROOT_FILE) ? readRootFile(path) : readManifests(file),
  );
  return { path, plan, argocd, objects: identify(groups) };
}

interface Group {
  readonly application?: string;
  readonly origin: string;
  readonly manifests: readonly Manifest[];
}

/** A command that fails ahead of a pipe leaves it empty, which must not pass for a verdict. */
async function readStandardInput(): Promise<Group> {
  const group = await readManifestStream(process.stdin, 'standard input');
  if (group.manifests.length > 0) return group;
  throw new UserError('There is no Kubernetes object on standard input. Check the command before the pipe.');
}

function plain(path: string, groups: readonly Group[]): Input {
  return { path, argocd: [], objects: identify(groups) };
}

function identify(groups: readonly Group[]): InputObject[] {
  const scopes = scopesOf(groups.flatMap(({ manifests }) => manifests));
  return groups.flatMap(({ application = PLAIN_APPLICATION, origin, manifests }) =>
    manifests.map((manifest) => {
      const id = scopes.idOf(manifest, DEFAULT_NAMESPACE);
      return { id, key: keyOf(id), application, origin, manifest };
    }),
  );
}
