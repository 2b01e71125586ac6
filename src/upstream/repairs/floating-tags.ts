import { tagOf } from '../../kubernetes/image-names';
import { mainContainer } from '../edits';
import { toPatchRelease } from './patch-releases';
import type { Repair } from './repair';

export const floatingTags: Repair = {
  id: 'floating-tags',
  components: ['pipelines', 'katib', 'kserve'],
  reason: 'MySQL and an explainer of KServe have tags that move, so a restart can change their version',
  source: "endoflife.date/mysql; KServe's release workflow",
  *edits(release) {
    yield toPatchRelease(/(^|\/)mysql$/, '8.4.11', '8.0.46');
    for (const controller of release.installed('kserve.controller')) {
      const tag = tagOf(mainContainer(controller).image);
      yield {
        type: 'repair-images',
        relocate: (image) => image.replace(/^(kserve\/art-explainer:)latest$/, `$1${tag}`),
      };
    }
  },
};
