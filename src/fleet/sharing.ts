import { posix } from 'node:path';
import type { Source } from '../argocd/application';
import { UP_TO_FLEET } from '../dist/layout';
import type { Delivered } from '../plan/delivery';
import { append } from '../util/collections';

type Files = ReadonlyMap<string, string>;

/** For every folder, the paths of all files below it. */
function byFolder(files: Files): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of files.keys()) {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder))
      append(folders, folder, path);
  }
  return folders;
}

/** Makes a cluster's payload use the fleet's files wherever they are the same, and keeps only the rest. */
export function sharingWith(shared: Files): (delivered: Delivered) => Delivered {
  const sharedFolders = byFolder(shared);
  return ({ files, sources }) => {
    const folders = byFolder(files);
    const kept = new Map<string, string>();
    const isSame = (path: string): boolean => files.get(path) === shared.get(path);
    const keep = (paths: readonly string[]): void => paths.forEach((path) => kept.set(path, files.get(path)!));

    const share = (source: Source): Source[] => {
      const above = { ...source, path: posix.join(UP_TO_FLEET, source.path) };
      const parts = source.type === 'kustomize' ? [source.path, posix.join(source.path, '../base')] : [source.path];
      const own = parts.flatMap((folder) => folders.get(folder) ?? []);
      const unwanted = parts.flatMap((folder) => sharedFolders.get(folder) ?? []).filter((path) => !isSame(path));
      const different = own.filter((path) => !isSame(path));
      if (unwanted.length === 0 && different.length === 0) return [above];
      // Only a plain directory can be read in part.
      if (source.type !== 'directory' || different.length === own.length) {
        keep(own);
        return [source];
      }
      keep(different);
      const exclude = unwanted.length > 0 ? unwanted.map((path) => posix.relative(source.path, path)) : undefined;
      return [{ ...above, exclude }, ...(different.length > 0 ? [source] : [])];
    };
    return { sources: new Map([...sources].map(([name, each]) => [name, each.flatMap(share)])), files: kept };
  };
}
