import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UserError } from '../util/errors';
import { gitUrlProblem } from '../util/git-url';
import type { Release } from './releases';

/** A revision of a Git repository. */
export interface GitSource {
  readonly url: string;
  /** A tag, a branch or a full commit id. */
  readonly ref: string;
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

/** Where a release comes from: its pinned commit, or a mirror in its place. */
export function sourceOf(release: Release, mirror?: string): GitSource {
  return mirror ? parseMirror(mirror, release.commit) : { url: release.url, ref: release.commit };
}

/** kustomize's address for a folder of a repository. It gives Git 27 s unless told, and Argo CD gives it 60. */
export function remoteBase({ url, ref }: GitSource, path: string): string {
  return `${url}//${path}?ref=${encodeURIComponent(ref)}&timeout=50s&submodules=false`;
}

export function parseRemoteBase(address: string): { source: GitSource; path: string } | undefined {
  const [, url, path, ref] = /^(.+)\/\/([^?]+)\?ref=([^&]+)/.exec(address) ?? [];
  return url && path && ref ? { source: { url, ref: decodeURIComponent(ref) }, path } : undefined;
}
