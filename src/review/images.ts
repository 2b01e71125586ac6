import { sortBy, sortedUnique } from '../util/collections';
import type { Plan } from '../dist/plan';

export interface ListedImage {
  /** What the cluster pulls. */
  readonly image: string;
  /** Where to copy it from. It is `image` itself when no mirror takes it. */
  readonly source: string;
  readonly components: readonly string[];
  /** The keys of the objects that name it. */
  readonly objects: readonly string[];
}

/** Each image once, sorted by source. */
export function listImages(...plans: readonly Plan[]): ListedImage[] {
  const objects = plans.flatMap((plan) => plan.objects);
  const uses = objects.flatMap(({ key, component, images = [] }) => images.map((use) => ({ ...use, key, component })));
  const listed = [...Map.groupBy(uses, ({ image }) => image)].map(([image, same]) => ({
    image,
    source: same.find(({ source }) => source)?.source ?? image,
    components: sortedUnique(same.map(({ component }) => component)),
    objects: sortedUnique(same.map(({ key }) => key)),
  }));
  return sortBy(listed, ({ source }) => source);
}

/** Every line has the same number of words, so that a shell loop can read them. */
export function formatImages(images: readonly ListedImage[]): string {
  const isMirrored = images.some(({ image, source }) => image !== source);
  return images.map(({ image, source }) => (isMirrored ? `${source} ${image}\n` : `${image}\n`)).join('');
}
