import { raisedTag, splitImage, tagOf } from '../../kubernetes/image-names';
import type { Edit } from '../edits';

/** Moves the images with these names up to whichever of `patches` is of their minor line. */
export function toPatchRelease(names: RegExp, ...patches: string[]): Edit {
  return {
    type: 'repair-images',
    relocate(image) {
      const [name, version] = splitImage(image);
      return names.test(name) && !version.includes('@') && version
        ? `${name}:${raisedTag(tagOf(image), patches)}`
        : image;
    },
  };
}
