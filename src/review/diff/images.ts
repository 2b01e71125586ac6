import { parseImage } from '../../kubernetes/image-names';
import { findImages, holdsImages } from '../../kubernetes/image-sites';
import { sortBy, sortedUnique } from '../../util/collections';
import type { InputObject } from '../input';
import type { ImageChange, Pair } from './model';

interface Use {
  readonly side: 'before' | 'after';
  readonly repository: string;
  readonly version: string;
}

/** The images that objects start and stop using, by repository. */
export function imageChanges(pairs: readonly Pair[]): ImageChange[] {
  const uses = pairs.flatMap((pair) => {
    const [before, after] = [imagesOf(pair.before), imagesOf(pair.after)];
    return [...usesOf('before', before, after), ...usesOf('after', after, before)];
  });
  const changes = [...Map.groupBy(uses, ({ repository }) => repository)].map(([repository, own]) => {
    const versions = (wanted: Use['side']): string[] =>
      sortedUnique(own.filter(({ side }) => side === wanted).map(({ version }) => version));
    return { repository, before: versions('before'), after: versions('after') };
  });
  // An image that only passes from one object to another is no news.
  return sortBy(changes, ({ repository }) => repository).filter(({ before, after }) => before.join() !== after.join());
}

function usesOf(side: Use['side'], images: ReadonlySet<string>, others: ReadonlySet<string>): Use[] {
  return [...images]
    .filter((image) => !others.has(image))
    .map((image) => {
      const version = parseImage(image)?.version ?? '';
      return { side, repository: image.slice(0, image.length - version.length), version: version.slice(1) || 'latest' };
    });
}

function imagesOf(object: InputObject | undefined): Set<string> {
  return new Set(object && holdsImages(object.id) ? findImages(object.manifest).map(({ image }) => image) : []);
}
