import type { Source } from '../argocd/application';
import { SOURCE_LIMIT } from '../argocd/limits';
import { fileNameOf } from '../dist/file-names';
import { manifestsFolder } from '../dist/layout';
import { displayKey, parseKey } from '../kubernetes/identity';
import { sortBy } from '../util/collections';
import { UserError } from '../util/errors';

export interface WrittenObject {
  readonly key: string;
  readonly component: string;
  readonly yaml: string;
}

/** The files of one or more Applications, and the sources of each that cover them. */
export interface Payload {
  readonly files: ReadonlyMap<string, string>;
  readonly sources: readonly Source[];
}

const sizeOf = (objects: readonly WrittenObject[]): number =>
  objects.reduce((sum, { yaml }) => sum + Buffer.byteLength(yaml), 0);

/** One file per object. They form one source if they fit, else one per component, or per part of a huge component. */
export function directorySources(application: string, objects: readonly WrittenObject[]): Payload {
  const root = manifestsFolder(application);
  const folders = sortBy(
    Map.groupBy(objects, ({ component }) => component),
    ([component]) => component,
  ).flatMap(([component, members]) =>
    partsOf(members).map((part, index) => ({
      path: `${root}/${component}${index === 0 ? '' : `.${index + 1}`}`,
      part,
    })),
  );
  const paths = sizeOf(objects) > SOURCE_LIMIT ? folders.map(({ path }) => path) : objects.length > 0 ? [root] : [];
  return {
    files: new Map(
      folders.flatMap(({ path, part }) => part.map(({ key, yaml }) => [`${path}/${fileNameOf(parseKey(key))}`, yaml])),
    ),
    sources: paths.map((path) => ({ path, type: 'directory' })),
  };
}

function partsOf(objects: readonly WrittenObject[]): WrittenObject[][] {
  const parts: WrittenObject[][] = [];
  let room = 0;
  for (const object of objects) {
    const size = sizeOf([object]);
    if (size > SOURCE_LIMIT) {
      throw new UserError(
        `${displayKey(object.key)} takes ${size} bytes; Argo CD reads at most ${SOURCE_LIMIT} from a source. Split it.`,
      );
    }
    if (size > room) {
      parts.push([]);
      room = SOURCE_LIMIT;
    }
    parts.at(-1)!.push(object);
    room -= size;
  }
  return parts;
}
