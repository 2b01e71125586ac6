import { UserError } from '../util/errors';
import { CRD, groupKindOf, type ObjectId } from './identity';
import { isPublicRegistry, parseImage, splitImage, tagOf } from './image-names';
import { isRecord, textAt } from './manifest';
import { parseYamlDocuments } from './yaml';

/** A key or an index. A list item that has a name carries both. */
export type Step = string | number | { readonly at: number; readonly name: string };

/** A place in an object that names an image. */
export interface ImageSite {
  readonly image: string;
  /** The field. */
  readonly path: readonly Step[];
  /** The place inside the field's JSON or YAML text. */
  readonly inner?: readonly Step[];
  /** Which of the field's space-separated words holds it, in text that does not parse. */
  readonly word?: number;
  /** The part of the image that stands here, where the rest is in other fields, as with Istio's hub and tag. */
  readonly written?: string;
  /** That part is its tag. Otherwise it is its start. */
  readonly isTag?: true;
  /** The whole value or word, where it holds more than the image, as with `--flag=image`. */
  readonly text?: string;
}

type Visitor = (text: string, path: readonly Step[], parent: unknown) => string;

const TOKEN = /[\w./:@-]+/g;
const IMAGE_KEY = /images?$|^image(group\w+)?$/i;
const TAG_KEYS = ['tag', 'defaultImageVersion'];
const PICTURE = /\.(a?png|avif|bmp|gif|heic|ico|jpe?g|svg|tiff?|webp)$/i;
/** Keys of text that is for people. */
const PROSE = /(^|[/._-])(desc|description|display-?name)$/i;

/** A CRD only describes fields, and a Secret's values must stay out of catalogs and plans. */
export function holdsImages(id: ObjectId): boolean {
  return ![CRD, 'Secret'].includes(groupKindOf(id));
}

/** Every image that `value` names. It may be an object, or a part of one that lies at `path`. */
export function findImages(value: unknown, path: readonly Step[] = []): ImageSite[] {
  const sites: ImageSite[] = [];
  mapTexts(value, path, undefined, (text, ...place) => {
    for (const site of sitesIn(text, ...place)) sites.push(site);
    return text;
  });
  return sites;
}

/** A copy of `value` with other images. Text keeps its layout and its comments. */
export function replaceImages<T>(value: T, path: readonly Step[], relocate: (image: string) => string): T {
  return mapTexts(value, path, undefined, (text, ...place) => {
    const sites = sitesIn(text, ...place);
    return sites.length > 0 ? replaceSites(text, sites, relocate) : text;
  }) as T;
}

/** `text` with each of these sites' images relocated. */
export function replaceSites(text: string, sites: readonly ImageSite[], relocate: (image: string) => string): string {
  const byToken = Map.groupBy(sites, ({ image, written = image }) => written);
  return text.replace(TOKEN, (token, offset: number) => {
    const candidates = byToken.get(token);
    if (!candidates) return token;
    // A bare word such as nginx may also be a container's name, and a tag any other version.
    const key = keyBefore(text, offset);
    const fits = candidates[0]!.isTag ? TAG_KEYS.includes(key) : /[/:]/.test(token) || /image|hub/i.test(key);
    if (token !== text && !fits) return token;
    // Two images may share a tag or a hub. Their sites are in the order of the text.
    const site = candidates.length > 1 ? candidates.shift()! : candidates[0]!;
    return partOf(relocate(site.image), site);
  });
}

/** As much of `target` as the site holds. */
function partOf(target: string, { image, written, isTag }: ImageSite): string {
  if (written === undefined) return target;
  const [[name, version], [newName, newVersion]] = [splitImage(image), splitImage(target)];
  // What other fields add: Istio's variant after a tag, and its program after a hub.
  const [rest, part] = isTag
    ? [version.slice(1 + written.length), newVersion.slice(1)]
    : [name.slice(written.length), newName];
  if (part.endsWith(rest)) return part.slice(0, part.length - rest.length);
  throw new UserError(
    `${image} cannot become ${target}: it is put together from several fields, so its ${isTag ? 'tag' : 'name'} must still end in ${rest}.`,
  );
}

/** These sites, with one for the tag beside each that holds only a name or a hub. */
export function withTagSites(sites: readonly ImageSite[]): ImageSite[] {
  return sites.flatMap((site) => {
    const place = site.inner ? 'inner' : 'path';
    const steps = site[place]!;
    const key = steps.at(-1) === 'image' ? 'defaultImageVersion' : 'tag';
    const tag = { ...site, written: tagOf(site.image), isTag: true as const, [place]: [...steps.slice(0, -1), key] };
    return site.written ? [site, tag] : [site];
  });
}

/** The image of a site once `value` stands in it. */
export function imageWith({ image, written = image, isTag }: ImageSite, value: string): string {
  const start = isTag ? splitImage(image)[0].length + 1 : 0;
  return image.slice(0, start) + value + image.slice(start + written.length);
}

/** The key or index that a step stands for. */
export const plainStep = (step: Step): string | number => (typeof step === 'object' ? step.at : step);

export function mapTexts(value: unknown, path: readonly Step[], parent: unknown, visit: Visitor): unknown {
  if (typeof value === 'string') return visit(value, path, parent);
  if (Array.isArray(value)) {
    return value.map((item, at) => {
      const name = textAt(item, 'name');
      return mapTexts(item, [...path, name ? { at, name } : at], value, visit);
    });
  }
  if (!isRecord(value) || value instanceof Date) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, mapTexts(inner, [...path, key], value, visit)]),
  );
}

function sitesIn(text: string, path: readonly Step[], parent: unknown): ImageSite[] {
  if (PROSE.test(String(path.at(-1)))) return [];
  const whole = wholeImage(text, path, parent);
  if (whole) return [{ ...whole, path }];
  const parsed: ImageSite[] = [];
  mapTexts(
    path[0] === 'data' && path.length === 2 ? documentIn(text) : undefined,
    [],
    undefined,
    (value, inner, owner) => {
      const found = wholeImage(value, inner, owner);
      if (found) parsed.push({ ...found, path, inner });
      return value;
    },
  );
  // What the parsed text accounts for needs no edit by position.
  const counts = Map.groupBy(parsed, ({ image, written = image }) => written);
  const loose = [...Map.groupBy(imagesInWords(text, path), ({ image }) => image)];
  return [
    ...parsed,
    ...loose.flatMap(([image, sites]) => (sites.length > (counts.get(image)?.length ?? 0) ? sites : [])),
  ];
}

/** kustomize edits only text of one document. */
function documentIn(text: string): unknown {
  // Aliases can make a short text stand for a huge document.
  if (!/image|hub|\//i.test(text) || /[\s[,]\*[\w-]+\s*($|[,\]}])/m.test(text)) return undefined;
  try {
    const documents = parseYamlDocuments(text);
    return documents.length === 1 && typeof documents[0] === 'object' ? documents[0] : undefined;
  } catch {
    return undefined;
  }
}

function wholeImage(text: string, path: readonly Step[], parent: unknown): Omit<ImageSite, 'path'> | undefined {
  const [key, owner] = [path.at(-1), path.at(-2)];
  if (TAG_KEYS.includes(String(key))) return text ? imageOfTag(text, path, parent) : undefined;
  const name = parseImage(text);
  if (!name) return undefined;
  const tag = TAG_KEYS.map((field) => textAt(parent, field)).find(Boolean);
  if (key === 'hub' && tag) {
    const program = textAt(parent, 'proxy', 'image') ?? textAt(parent, 'image') ?? 'proxyv2';
    const version = [tag, textAt(parent, 'variant')].filter(Boolean).join('-');
    return { image: `${text}/${program.split(/[:@]/)[0]!.split('/').at(-1)}:${version}`, written: text };
  }
  // Istio's injector fills in a gateway's image where it says auto.
  const isContainer = key === 'image' && (typeof owner !== 'string' || owner === 'container') && owner !== undefined;
  if (isContainer) return text === 'auto' ? undefined : { image: text };
  const isRepository = key === 'repository' && owner === 'image' && !textAt(parent, 'registry');
  if (!isImage(text, isRepository ? 'image' : meaningOf(path, parent))) return undefined;
  return tag && !name.version ? { image: `${text}:${tag}`, written: text } : { image: text };
}

function imageOfTag(tag: string, path: readonly Step[], parent: unknown): Omit<ImageSite, 'path'> | undefined {
  const start = Object.entries(parent ?? {})
    .filter(([key, value]) => typeof value === 'string' && !TAG_KEYS.includes(key))
    .map(([key, value]) => wholeImage(value as string, [...path.slice(0, -1), key], parent))
    .find((site) => site?.written);
  return start && { image: start.image, written: tag, isTag: true };
}

/** The name that says what a value is: its key, its variable's name, or the flag before it. */
function meaningOf(path: readonly Step[], parent: unknown): string {
  const last = path.at(-1);
  const flag = typeof last === 'number' ? textAt(parent, last - 1) : undefined;
  if (flag?.startsWith('-')) return flag;
  const step = path.findLast((each) => typeof each !== 'number' && each !== 'value' && each !== 'options');
  return typeof step === 'object' ? step.name : String(step);
}

/** Under a name that does not say "image", only what can be nothing else counts. */
function isImage(text: string, meaning: string): boolean {
  const name = /[/:]/.test(text) && parseImage(text);
  if (!name || PICTURE.test(text)) return false;
  if (IMAGE_KEY.test(meaning)) return true;
  const isPinned = name.version.includes('@') || (name.version !== '' && isPublicRegistry(name.registry ?? ''));
  return isPinned && name.registry !== undefined;
}

/** The key or flag just before `offset`, as in `key: `, `"key": "`, `KEY=` and `--flag `. */
function keyBefore(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - 80), offset);
  const [, key, flag] = /(?:(\w+)["']? *[:=] *|(-\w+) +)["']?$/.exec(before) ?? [];
  return key ?? flag ?? '';
}

function imagesInWords(text: string, path: readonly Step[]): ImageSite[] {
  const sites: ImageSite[] = [];
  if (!/[/:]/.test(text)) return sites;
  // Blanking comments keeps every offset.
  const code = text.replace(/^[ \t]*#.*/gm, (comment) => comment.replace(/[^ ]/g, '#'));
  const words = text.split(' ');
  let offset = 0;
  code.split(' ').forEach((word, index) => {
    for (const { 0: image, index: start } of word.matchAll(TOKEN)) {
      if (!/[/:]\w/.test(image) || !isImage(image, keyBefore(code, offset + start))) continue;
      sites.push({ image, path, word: words.length > 1 ? index : undefined, text: words[index] });
    }
    offset += word.length + 1;
  });
  return sites;
}
