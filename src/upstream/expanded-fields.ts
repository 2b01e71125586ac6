import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listAt, textAt } from '../kubernetes/manifest';
import { sortedUnique } from '../util/collections';
import type { BuildSource } from './catalog';
import { checkout, resolveCommit } from './checkout';
import { KUSTOMIZATION_NAMES, readKustomization, usesOf } from './inputs';
import type { GitSource } from './source';

/** A build's `expands`, from its kustomizations. */
export async function expandedFields({ paths, mixins }: BuildSource, source: GitSource): Promise<string[] | undefined> {
  const root = realpathSync.native(await checkout(source, await resolveCommit(source), source.sparse && paths));
  const kustomizations = [...usesOf(root, { resources: paths, components: mixins }).keys()]
    .filter((path) => KUSTOMIZATION_NAMES.includes(basename(path)))
    .map((path) => ({ folder: join(root, dirname(path)), fields: readKustomization(join(root, path)) }));
  if (kustomizations.every(({ fields }) => listAt(fields, 'vars').length === 0)) return undefined;
  const references = kustomizations.flatMap(({ folder, fields }) =>
    listAt(fields, 'configurations').flatMap((file) =>
      listAt(readKustomization(join(folder, String(file))), 'varReference'),
    ),
  );
  return sortedUnique(references.map((each) => `${textAt(each, 'kind') ?? ''}:${textAt(each, 'path')}`));
}
