import { splitImage, tagOf } from '../kubernetes/image-names';
import { FLAWS } from '../upstream/flaws';
import { findRelease } from '../upstream/releases';
import { isOlder } from '../util/versions';
import type { Plan } from './plan';

export interface OpenFlaw {
  /** The first object that has it. */
  readonly key: string;
  readonly what: string;
  readonly source: string;
  readonly fix: string;
}

/** What is known to be wrong with an installation: the flaws of its images, and the repairs that it lacks. */
export function openFlaws({ release, unrepaired = [], objects }: Plan): OpenFlaw[] {
  const uses = objects.flatMap(({ key, images = [] }) =>
    images.map(({ image, source = image, replaces }) => ({
      key,
      name: replaces ?? splitImage(source)[0],
      tag: tagOf(source),
    })),
  );
  const published = FLAWS.flatMap(({ image, fixedIn, what, source }) => {
    const use = uses.find(({ name, tag }) => image.test(name) && (!fixedIn || isOlder(tag, fixedIn)));
    const fix = fixedIn
      ? `It is fixed in ${use?.name.split('/').at(-1)} ${fixedIn}.`
      : 'No version is known to fix it.';
    return use ? { key: use.key, what, source, fix } : [];
  });
  const lacking = (findRelease(release?.table)?.repairs ?? []).flatMap(
    ({ id, components, reason, source, forUpgrades }) => {
      const object =
        !forUpgrades &&
        unrepaired.includes(id) &&
        objects.find(({ component }) => components.some((name) => name === component));
      return object ? { key: object.key, what: reason, source, fix: `Synthesize with the repair ${id} on.` } : [];
    },
  );
  return [...lacking, ...published];
}
