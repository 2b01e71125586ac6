import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isRecord } from '../kubernetes/manifest';
import { parseYaml } from '../kubernetes/yaml';
import { sortedUnique } from '../util/collections';
import type { Kustomization } from './kustomize';

export const KUSTOMIZATION_NAMES: readonly string[] = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** These folders, and all that their kustomizations lead to. kustomize reads no file outside such a folder. */
export function foldersBehind(root: string, resources: readonly string[]): string[] {
  return sortedUnique([...resources, ...[...usesOf(realpathSync.native(root), { resources }).keys()].map(dirname)]);
}

type Use = 'resource' | 'other';

/** A file counts as a resource only if that is its one use: a patch or a generator must get the real text. */
export function usesOf(root: string, overlay: Kustomization): Map<string, Use> {
  const uses = new Map<string, Use>();
  const folders = new Set<string>();

  const follow = (folder: string, kustomization: Record<string, unknown>): void => {
    const { resources, ...others } = kustomization;
    for (const name of namesIn(resources)) visit(join(folder, name), 'resource');
    // A generator names a file as path or as key=path.
    for (const name of namesIn(others)) visit(join(folder, name.replace(/^[^=]*=/, '')), 'other');
  };
  const visit = (path: string, use: Use): void => {
    const file = join(root, path);
    if (folders.has(path) || !existsSync(file)) return;
    // A copy would escape kustomize's own rules for links.
    if (path.startsWith('..') || realpathSync.native(file) !== resolve(file)) return;
    if (!statSync(file).isDirectory()) return void uses.set(path, uses.get(path) === 'other' ? 'other' : use);
    folders.add(path);
    for (const own of KUSTOMIZATION_NAMES.map((name) => join(path, name))) {
      visit(own, 'other');
      if (uses.has(own)) follow(path, readKustomization(join(root, own)));
    }
  };

  follow('.', { resources: overlay.resources, components: overlay.components });
  return uses;
}

export function readKustomization(file: string): Record<string, unknown> {
  const text = readFileSync(file, 'utf8');
  try {
    return { ...(parseYaml(text) as object) };
  } catch {
    // It is for kustomize to judge.
    return {};
  }
}

function namesIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(namesIn) : [];
}
