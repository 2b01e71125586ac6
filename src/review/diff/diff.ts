import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { clusterFolderPairs } from '../../dist/fleet';
import { clusterFolder } from '../../dist/layout';
import { isDist, readPlan } from '../../dist/plan';
import { sortedUnique } from '../../util/collections';
import type { Mirrors } from '../../upstream/source';
import { UserError } from '../../util/errors';
import { installationsAt, STANDARD_INPUT } from '../input';
import { compare, isEmpty } from './compare';
import { locate, type Location } from './locate';
import type { Diff, InstallationDiff } from './model';
import { readSides } from './read-sides';

/** Compares two paths, Git revisions or standard input. `mirrors` stand in for the upstream of a linked folder. */
export async function diff(old: string, current: string, mirrors: Mirrors = {}): Promise<Diff> {
  if (old === STANDARD_INPUT && current === STANDARD_INPUT) {
    throw new UserError('Only one side can be standard input. Save the other to a file.');
  }
  const scratch = await mkdtemp(join(tmpdir(), 'cdk8s-kubeflow-diff-'));
  const locations: Location[] = [];
  try {
    const after = await locate(current, old, join(scratch, 'new'));
    const before = await locate(old, current, join(scratch, 'old'));
    locations.push(before, after);
    if (!before.path && !after.path) {
      throw new UserError(`Neither ${before.label} nor ${after.label} exists. Check the path after the colon.`);
    }
    const absent = locations.find(({ path }) => !path)?.label;
    return { absent, installations: await diffFolders(foldersAt(before.path), foldersAt(after.path), mirrors) };
  } catch (error) {
    throw error instanceof UserError ? new UserError(locations.reduce(relabel, error.message)) : error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** An error must name the revision, not its copy. */
function relabel(message: string, { path, label }: Location): string {
  return path ? message.replaceAll(path, () => label) : message;
}

/** Paths by sub-folder. A path that is one installation, or plain manifests, has the sub-folder ''. */
function foldersAt(path: string | undefined): Map<string, string> {
  if (path === undefined) return new Map();
  const inner = installationsAt(path);
  return new Map(inner.length > 0 ? inner.map((folder) => [basename(folder), folder]) : [['', path]]);
}

async function diffFolders(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
  mirrors: Mirrors,
): Promise<InstallationDiff[]> {
  const changed: InstallationDiff[] = [];
  [before, after] = [alongside(before, after), alongside(after, before)];
  for (const folder of sortedUnique([...before.keys(), ...after.keys()])) {
    const result = compare(await readSides(before.get(folder), after.get(folder), mirrors));
    if (!isEmpty(result)) changed.push({ folder: folder || undefined, ...result });
    for (const [cluster, from, to] of clusterFolderPairs(before.get(folder), after.get(folder))) {
      // Its Applications are patches on the fleet's, which have just been compared.
      const sides = await readSides(from, to, mirrors);
      const own = compare({ before: { ...sides.before, argocd: [] }, after: { ...sides.after, argocd: [] } });
      if (!isEmpty(own)) changed.push({ folder: posix.join(folder, clusterFolder(cluster)), ...own });
    }
  }
  return changed;
}

/** A lone installation goes by the sub-folder that has the same root on the other side, as when a second one is added. */
function alongside(own: ReadonlyMap<string, string>, others: ReadonlyMap<string, string>): ReadonlyMap<string, string> {
  const path = own.get('');
  if (!path || !isDist(path) || others.has('')) return own;
  const { root, argocd } = readPlan(path);
  const [folder] = [...others].find(([, other]) => {
    const plan = readPlan(other);
    return plan.root === root && isDeepStrictEqual(plan.argocd.destination, argocd.destination);
  }) ?? [''];
  return new Map([[folder, path]]);
}
