import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ownEntry } from '../util/collections';
import { UserError } from '../util/errors';
import { gitUrlProblem } from '../util/git-url';

/** A repository, at one commit. */
export interface Pin {
  readonly url: string;
  readonly commit: string;
}

/** Which Kubeflow an installation is. */
export interface PinnedRelease extends Pin {
  readonly name: string;
  /** The built-in release whose table describes it: itself, or the nearest. */
  readonly table: string;
  /** By component, those that come from another repository. */
  readonly repositories?: Readonly<Record<string, Pin>>;
}

/** What stands in for the public repositories, each as `git-url#ref`. */
export interface Mirrors {
  readonly upstream?: string;
  /** By component, for those that come from another repository. */
  readonly componentUpstreams?: Readonly<Record<string, string>>;
}

/** A revision of a Git repository. */
export interface GitSource {
  readonly url: string;
  /** A tag, a branch or a full commit id. */
  readonly ref: string;
  /** It holds much besides manifests, so only the folders that are built are fetched. */
  readonly sparse?: true;
}

export function isCommitId(ref: string): boolean {
  return /^[\da-f]{40}$/.test(ref);
}

/** Reads `git-url#ref`. Without `#ref`, the mirror must hold `defaultRef`. */
export function parseMirror(text: string, defaultRef?: string): GitSource {
  const [location = '', ref = defaultRef] = text.trim().split('#');
  const url = (isAbsolute(location) ? pathToFileURL(location).href : location).replace(/\/+$/, '');
  const problem =
    gitUrlProblem(url) ?? (ref && /^\w[\w./+-]*$/.test(ref) ? undefined : 'end it with # and a tag, branch or commit');
  if (problem) throw new UserError(`The upstream mirror must have the form git-url#ref: ${problem}.`);
  return { url, ref: ref! };
}

/** A pinned commit, or a mirror in its place. */
export function sourceOf({ url, commit }: Pin, mirror?: string): GitSource {
  return mirror ? parseMirror(mirror, commit) : { url, ref: commit };
}

/** Where a build of a release is pinned, and where it is fetched from. */
export function locate(
  release: PinnedRelease,
  build: string,
  mirrors: Mirrors,
): { readonly pin: Pin; readonly source: GitSource } {
  const own = ownEntry(release.repositories, build);
  const [pin, mirror] = own ? [own, ownEntry(mirrors.componentUpstreams, build)] : [release, mirrors.upstream];
  return { pin, source: { ...sourceOf(pin, mirror), sparse: own && true } };
}

/** `KUBEFLOW_UPSTREAM`, and `KUBEFLOW_UPSTREAM_PIPELINES` and its like. An empty one counts as unset. */
export function mirrorsIn(environment: NodeJS.ProcessEnv): Mirrors {
  const components = Object.entries(environment).flatMap(([name, value]) => {
    const component = /^KUBEFLOW_UPSTREAM_(\w+)$/.exec(name)?.[1];
    return component && value?.trim() ? [[component.toLowerCase().replaceAll('_', '-'), value.trim()]] : [];
  });
  return {
    upstream: environment.KUBEFLOW_UPSTREAM?.trim() || undefined,
    componentUpstreams: Object.fromEntries(components),
  };
}

/** kustomize's address for a folder of a repository. It gives Git 27 s unless told, and Argo CD gives it 60. */
export function remoteBase({ url, ref }: GitSource, path: string): string {
  return `${url}//${path}?ref=${encodeURIComponent(ref)}&timeout=50s&submodules=false`;
}

export function parseRemoteBase(address: string): { source: GitSource; path: string } | undefined {
  const [, url, path, ref] = /^(.+)\/\/([^?]+)\?ref=([^&]+)/.exec(address) ?? [];
  return url && path && ref ? { source: { url, ref: decodeURIComponent(ref) }, path } : undefined;
}
