const HOST = String.raw`(?:[a-z\d][a-z\d-]*(?:\.[a-z\d-]+)+(?::\d+)?|[a-z\d][a-z\d-]*:\d+|localhost)`;
const SEGMENT = String.raw`[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*`;
const IMAGE = new RegExp(
  String.raw`^(?:(${HOST})/)?(${SEGMENT}(?:/${SEGMENT})*)(:\w[\w.-]{0,127})?(@sha\d+:[\da-f]{32,})?$`,
);
const LONGEST_IMAGE = 512;
const DOCKER_HUB = 'docker.io';

export const REGISTRY_HOST = new RegExp(`^${HOST}$`);
/** A registry host, and perhaps a path inside it. */
export const REGISTRY_PATH = new RegExp(`^${HOST}(?:/${SEGMENT})*$`);

export interface ImageName {
  /** Absent for an image that is written without one. */
  readonly registry?: string;
  readonly repository: string;
  /** `:tag`, `@digest`, both, or empty. */
  readonly version: string;
}

export function parseImage(text: string): ImageName | undefined {
  const [, registry, repository, tag = '', digest = ''] = (text.length <= LONGEST_IMAGE && IMAGE.exec(text)) || [];
  return repository ? { registry, repository, version: tag + digest } : undefined;
}

/** The name as a container runtime reads it: `mysql:8.4` is `docker.io/library/mysql:8.4`. */
export function qualifiedImage(text: string): string {
  const name = parseImage(text);
  if (!name) return text;
  const registry = !name.registry || name.registry === `index.${DOCKER_HUB}` ? DOCKER_HUB : name.registry;
  const isOfficial = registry === DOCKER_HUB && !name.repository.includes('/');
  return `${registry}/${isOfficial ? 'library/' : ''}${name.repository}${name.version}`;
}

/** The name and the version, with the `:` or `@` that starts it. */
export function splitImage(text: string): [name: string, version: string] {
  const version = parseImage(text)?.version ?? '';
  return [text.slice(0, text.length - version.length), version];
}

/** Empty for an image that has none. */
export function tagOf(image: string): string {
  return /^:([^@]*)/.exec(splitImage(image)[1])?.[1] ?? '';
}

const NUMBERED = /^v?(\d+\.\d+)(?:\.(\d+))?(?=$|-)/;

/** The tag, moved up to whichever of `patches` is of its minor line. A tag such as `8.4` is pinned that way. */
export function raisedTag(tag: string, patches: readonly string[]): string {
  const [, line, patch = -1] = NUMBERED.exec(tag) ?? [];
  const newer = patches.find((each) => {
    const [, ownLine, ownPatch] = NUMBERED.exec(each)!;
    return ownLine === line && Number(ownPatch) > Number(patch);
  });
  return newer ? tag.replace(NUMBERED, newer) : tag;
}

/** A registry that many parties share. */
export function isPublicRegistry(host: string): boolean {
  return /(^|\.)(docker\.io|quay\.io|(g|gh|nv)cr\.io|k8s\.io|pkg\.dev|ecr\.aws|mcr\.microsoft\.com|gitlab\.com)$/.test(
    host,
  );
}

/** What is not given stays as it is. */
export interface ImageOverride {
  /**
   * Another registry and repository, such as `registry.example.com/patched/kfp-frontend`.
   * @default - the same
   */
  readonly name?: string;
  /**
   * It also takes the place of a digest.
   * @default - the same
   */
  readonly tag?: string;
  /**
   * Such as `sha256:…`. The tag stays before it, for people to read.
   * @default - none, or the same if no tag is given
   */
  readonly digest?: string;
}

export function overridden(image: string, { name, tag, digest }: ImageOverride): string {
  const [oldName, oldVersion] = splitImage(image);
  const newTag = tag ?? tagOf(image);
  const version = (tag ?? digest) ? `${newTag && `:${newTag}`}${digest ? `@${digest}` : ''}` : oldVersion;
  return (name ?? oldName) + version;
}

/** The name as a container runtime reads it, without the version. */
export const repositoryOf = (image: string): string => splitImage(qualifiedImage(image))[0];
