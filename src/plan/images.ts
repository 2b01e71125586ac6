import type { PlannedImage } from '../dist/plan';
import { fieldPathOf, parseFieldPath, parsePointer, pointerOf, startsWith } from '../kubernetes/field-paths';
import { qualifiedImage, repositoryOf, splitImage } from '../kubernetes/image-names';
import {
  findImages,
  holdsImages,
  type ImageSite,
  imageWith,
  plainStep,
  replaceImages,
  replaceSites,
  type Step,
} from '../kubernetes/image-sites';
import { isRecord, listAt, textAt, valueAt } from '../kubernetes/manifest';
import type { JsonPatchOperation, Patch } from '../kubernetes/patches';
import { sortedUnique } from '../util/collections';
import type { ModelObject } from './model';

/** Gives the image to pull in place of another. */
export type Relocate = (image: string) => string;

const ORIGIN = 'images';
/** Knative and KServe document their settings under this key, which nothing reads. */
const EXAMPLE = ['data', '_example'];
/** Nothing pulls what these name: the others are istioctl's record of an earlier run. */
const UNREAD = [EXAMPLE, ['data', 'merged-values'], ['data', 'original-values']];

/** What becomes of an image, step by step. */
export interface Relocations {
  /** For upstream's alone. */
  readonly repair: Relocate;
  readonly override: Relocate;
  /** The plan lists what it is given as the source of a copy. */
  readonly mirror: Relocate;
}

const unchanged: Relocate = (image) => image;
export const NO_RELOCATIONS: Relocations = { repair: unchanged, override: unchanged, mirror: unchanged };

export function plannedImage(written: string, { override, mirror }: Relocations, shipped = written): PlannedImage {
  const source = qualifiedImage(override(written));
  const image = mirror(source);
  const replaces =
    shipped === source || repositoryOf(shipped) === splitImage(source)[0] ? undefined : repositoryOf(shipped);
  return { image, source: image === source ? undefined : source, replaces };
}

/** The object with every image relocated, be it upstream's or one that a patch brings, and with the list of them. */
export function withImages(object: ModelObject, steps: Relocations): ModelObject {
  const { repair, override, mirror } = steps;
  const relocate: Relocate = (image) => mirror(override(image));
  if (!holdsImages(object.facts)) return object;
  const list = (sites: readonly ImageSite[]): PlannedImage[] =>
    sortedUnique(wholeImages(sites).map(qualifiedImage)).map((image) =>
      plannedImage(image, steps, patchedOver(object, image)),
    );

  if (object.manifest) {
    const sites = findImages(object.manifest);
    const moves = sites.some(({ image }) => relocate(image) !== image);
    const manifest = moves ? replaceImages(object.manifest, [], relocate) : object.manifest;
    return { ...object, images: list(sites), manifest };
  }

  const shipped = object.upstream.original.images ?? [];
  const patches = object.upstream.patches.map((patch) =>
    patch.type === 'merge' && patch.borrowsImages ? relocatePatch(patch, shipped, repair) : patch,
  );
  const mergesByName = object.facts.pod !== undefined;
  let sites = shipped.map((site) => ({ ...site, image: repair(site.image) }));
  // kustomize applies edits inside text after all other patches.
  for (const patch of [...patches.filter((each) => !isEmbedded(each)), ...patches.filter(isEmbedded)]) {
    sites = [...sites.filter((site) => !overrides(patch, site, mergesByName)), ...sitesOfPatch(patch, shipped)];
  }
  const stillThere = (site: ImageSite): boolean =>
    !patches.some((patch) => !isEmbedded(patch) && overrides(patch, site, mergesByName));
  return {
    ...object,
    images: list(sites.filter(({ path }) => !UNREAD.some((unread) => startsWith(path, unread)))),
    upstream: {
      ...object.upstream,
      patches: [
        // These go first, while every list is still in upstream's order.
        ...relocations(
          shipped.filter((site) => !isInText(site) || stillThere(site)),
          (image) => relocate(repair(image)),
        ),
        ...patches.map((patch) => relocatePatch(patch, shipped, relocate)),
      ],
    },
  };
}

/** The image that upstream ships for the container to which the program has given this one. */
function patchedOver({ facts, upstream }: ModelObject, image: string): string | undefined {
  if (!upstream?.patches.some(({ byProgram }) => byProgram)) return undefined;
  const container = facts.pod?.containers.find((each) => qualifiedImage(each.image ?? '') === image);
  return upstream.original.pod?.containers.find(({ name }) => name === container?.name)?.image;
}

const isEmbedded = (patch: Patch): boolean => patch.type === 'embedded';
const isInText = ({ inner, word }: ImageSite): boolean => inner !== undefined || word !== undefined;
const placeOf = ({ path, inner = [] }: ImageSite): Step[] => [...path, ...inner];

/** A patch may have changed the tag alone, or the name alone. */
function wholeImages(sites: readonly ImageSite[]): string[] {
  const parentOf = (site: ImageSite): string => pointerOf(placeOf(site).slice(0, -1));
  const tags = new Map(sites.filter(({ isTag }) => isTag).map((site) => [parentOf(site), site.image]));
  return sites
    .filter(({ isTag }) => !isTag)
    .map((site) => {
      const tagged = site.written && tags.get(parentOf(site));
      return tagged ? splitImage(site.image)[0] + splitImage(tagged)[1] : site.image;
    });
}

function relocations(sites: readonly ImageSite[], relocate: Relocate): Patch[] {
  const operations = new Map<string, JsonPatchOperation>();
  const byWord: Patch[] = [];
  const byPath: Patch[] = [];
  for (const site of sites.filter(({ image }) => relocate(image) !== image)) {
    const { image, written = image, text = written, word } = site;
    const value = replaceSites(
      text,
      sites.filter((other) => other === site || (site.text && other.text === text)),
      relocate,
    );
    if (value === text) continue;
    const path = pointerOf(site.path);
    const edit = { type: 'embedded', fieldPath: fieldPathOf(placeOf(site)), value, origin: ORIGIN } as const;
    if (startsWith(site.path, EXAMPLE)) operations.set(path, { op: 'remove', path });
    else if (word !== undefined) byWord.push({ ...edit, word });
    else if (site.inner) byPath.push(edit);
    else operations.set(path, { op: 'replace', path, value });
  }
  const fields: Patch[] =
    operations.size > 0 ? [{ type: 'json', operations: [...operations.values()], origin: ORIGIN }] : [];
  // An edit by path lays the text out anew, which would move its words.
  return [...fields, ...byWord, ...byPath];
}

/** A lone value says little, so one that takes the place of an image is read as that image was. */
function sitesAt(value: unknown, path: readonly Step[], shipped: readonly ImageSite[]): ImageSite[] {
  const known = shipped.find(
    (site) => !site.text && placeOf(site).length === path.length && startsWith(placeOf(site), path),
  );
  if (!known || typeof value !== 'string' || value === '') return findImages(value, path);
  return [{ image: imageWith(known, value), written: known.written && value, isTag: known.isTag, path }];
}

function sitesOfPatch(patch: Patch, shipped: readonly ImageSite[]): ImageSite[] {
  if (patch.type === 'merge') return findImages(patch.merge);
  if (patch.type === 'embedded') return sitesAt(patch.value, parseFieldPath(patch.fieldPath), shipped);
  return patch.operations.flatMap(({ op, path, value }) =>
    op === 'test' ? [] : sitesAt(value, parsePointer(path), shipped),
  );
}

function relocatePatch(patch: Patch, shipped: readonly ImageSite[], relocate: Relocate): Patch {
  const at = <T>(value: T, path: readonly Step[]): T =>
    typeof value === 'string'
      ? (replaceSites(value, sitesAt(value, path, shipped), relocate) as T)
      : replaceImages(value, path, relocate);
  if (patch.type === 'merge') return { ...patch, merge: at(patch.merge, []) };
  if (patch.type === 'embedded') return { ...patch, value: at(patch.value, parseFieldPath(patch.fieldPath)) };
  const operations = patch.operations.map((operation) => ({
    ...operation,
    value: at(operation.value, parsePointer(operation.path)),
  }));
  return { ...patch, operations };
}

/** Whether the patch replaces or deletes what is at the site. */
function overrides(patch: Patch, site: ImageSite, mergesByName: boolean): boolean {
  if (patch.type === 'embedded') return startsWith(placeOf(site), parseFieldPath(patch.fieldPath));
  if (patch.type === 'json') {
    return patch.operations.some(({ op, path, from }) => {
      const steps = parsePointer(op === 'move' ? (from ?? path) : path);
      const inserts = op === 'add' && typeof steps.at(-1) === 'number';
      return op !== 'test' && op !== 'copy' && !inserts && startsWith(site.path, steps);
    });
  }
  let value: unknown = patch.merge;
  for (const step of site.path) {
    if (Array.isArray(value) && !(mergesByName && typeof step === 'object')) return true;
    value =
      typeof step === 'object'
        ? listAt(value).find((item) => textAt(item, 'name') === step.name)
        : valueAt(value, plainStep(step));
    if (value === undefined) return false;
    if (value === null || (isRecord(value) && ['delete', 'replace'].includes(String(value.$patch)))) return true;
  }
  return true;
}
