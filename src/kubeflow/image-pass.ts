import type { PlannedImage } from '../dist/plan';
import { overridden, repositoryOf, splitImage, tagOf } from '../kubernetes/image-names';
import type { JsonPatchOperation } from '../kubernetes/patches';
import { plannedImage, type Relocations, withImages } from '../plan/images';
import type { Model, ModelObject } from '../plan/model';
import { mainContainer } from '../upstream/edits';
import type { Release } from '../upstream/release';
import type { BuiltInImage } from '../upstream/releases/component-entry';
import { didYouMean, UserError } from '../util/errors';
import { type Asked, ofType } from './base-model';

const CONTAINER = '/spec/template/spec/containers/0';

/** The last pass. Each image is repaired, overridden and mirrored, wherever it is spelt, and listed for the plan. */
export function withFinalImages(model: Model, changes: readonly Asked[], release: Release): Model {
  const repairs = ofType(changes, 'repair-images');
  const [mirror] = ofType(changes, 'mirror-images');
  const overrides = new Map(ofType(changes, 'override-images').flatMap(({ byName }) => [...byName]));
  const seen = new Set<string>();
  const steps: Relocations = {
    repair: (image) => repairs.reduce((current, { relocate }) => relocate(current), image),
    override(image) {
      if (overrides.size === 0) return image;
      const name = repositoryOf(image);
      seen.add(name);
      return overrides.has(name) ? overridden(image, overrides.get(name)!) : image;
    },
    mirror: (image) => mirror?.relocate(image) ?? image,
  };
  const builtIn = release.selection.enabled.flatMap(({ entry }) => entry?.builtInImages ?? []);
  const objects = model.objects.map((object) => {
    const own = builtIn.filter(({ of }) => release.known(of)?.key === object.key);
    return own.length > 0 && object.upstream
      ? withBuiltInImages(withImages(object, steps), own, release, steps)
      : withImages(object, steps);
  });

  const unused = [...overrides.keys()].filter((name) => !seen.has(name));
  if (unused.length > 0) checkNames(unused, [...seen, ...shippedNames(release, steps)]);
  return { ...model, objects };
}

/** Also those of the components that are off. */
function shippedNames({ catalog, table }: Release, { repair }: Relocations): string[] {
  const sites = catalog.builds.flatMap(({ objects }) => objects.flatMap(({ images = [] }) => images));
  const builtIn = Object.values(table.components).flatMap(({ builtInImages = [] }) =>
    builtInImages.filter((each) => 'image' in each),
  );
  return [...sites, ...builtIn].map(({ image }) => repositoryOf(repair(image)));
}

function checkNames(wanted: readonly string[], known: readonly string[]): void {
  const lines = wanted.filter((name) => !known.includes(name)).map((name) => `  ${name}.${didYouMean(name, known)}\n`);
  if (lines.length > 0)
    throw new UserError(
      `images: no image has these names:\n${lines.join('')}"cdk8s-kubeflow images" lists those that there are.`,
    );
}

/** Lists those images and points the program at their replacements. Other patches come later, and so win. */
function withBuiltInImages(
  object: ModelObject,
  images: readonly BuiltInImage[],
  release: Release,
  steps: Relocations,
): ModelObject {
  const operations: JsonPatchOperation[] = [];
  const listed: PlannedImage[] = [];
  const append = (list: string, value: unknown): unknown =>
    operations.push({ op: 'add', path: `${CONTAINER}/${list}/-`, value });
  for (const each of images) {
    const shipped = 'image' in each ? each.image : mainContainer(release.role(each.sameAs)).image;
    const planned = plannedImage(steps.repair(shipped), steps);
    if ('image' in each) {
      listed.push(planned);
      if (planned.image !== shipped) append('command', `${each.flag}=${planned.image}`);
      continue;
    }
    const [name, version] = splitImage(planned.image);
    if (name !== repositoryOf(shipped)) append('env', { name: each.variables[0], value: name });
    if (version !== `:${tagOf(shipped)}`) append('env', { name: each.variables[1], value: version.slice(1) });
  }
  const upstream = object.upstream!;
  const patches =
    operations.length > 0
      ? [{ type: 'json', operations, origin: 'images' } as const, ...upstream.patches]
      : upstream.patches;
  return { ...object, manifest: undefined, upstream: { ...upstream, patches }, images: [...object.images, ...listed] };
}
