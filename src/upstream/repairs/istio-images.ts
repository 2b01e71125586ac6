import { raisedTag, tagOf } from '../../kubernetes/image-names';
import { mainContainer } from '../edits';
import type { Repair } from './repair';

const ISTIO_IMAGE = /^(?:gcr\.io\/istio-release|registry\.istio\.io\/release|docker\.io\/istio)\/([\w-]+):[\d.]+/;
const NEWEST_PATCHES = ['1.28.10', '1.30.10'];

export const istioImages: Repair = {
  id: 'istio-images',
  components: ['istio', 'cluster-local-gateway'],
  reason: "Istio's images come from a retired registry, in versions with published flaws",
  source: 'CVE-2026-31837; istio.io/latest/blog/2026/retirement-of-gcp',
  *edits(release) {
    const istiod = release.known('istio.controlPlane');
    // All of Istio's programs get istiod's version: 26.03 injects sidecars that are newer than it.
    const version = /^[\d.]+/.exec(raisedTag(tagOf(istiod ? mainContainer(istiod).image : ''), NEWEST_PATCHES))?.[0];
    const moved = (image: string, program: string): string => `docker.io/istio/${program}:${version ?? tagOf(image)}`;
    yield { type: 'repair-images', relocate: (image) => image.replace(ISTIO_IMAGE, moved) };
  },
};
