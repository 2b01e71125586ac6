import { raisedTag, tagOf } from '../../../kubernetes/image-names';
import type { Relocate } from '../../../synth/images';
import type { Catalog } from '../../../upstream/catalog';

const ISTIO_IMAGE = /^(?:gcr\.io\/istio-release|registry\.istio\.io\/release|docker\.io\/istio)\/([\w-]+):[\d.]+/;
const NEWEST_PATCHES = ['1.28.10', '1.30.10'];

/** Istio has retired its own registries. All its programs get istiod's version, at its newest patch. */
export function istioImages({ components }: Catalog): Relocate {
  const istiod = components.flatMap(({ objects }) => objects).find(({ name, pod }) => pod && name === 'istiod');
  const version = raisedTag(tagOf(istiod?.pod!.containers[0]!.image ?? ''), NEWEST_PATCHES);
  return (image) => (version ? image.replace(ISTIO_IMAGE, `docker.io/istio/$1:${version}`) : image);
}
