import type { ObjectFacts } from '../kubernetes/facts';
import type { ImageSite } from '../kubernetes/image-sites';
import type { PinnedRelease } from './source';

export const CATALOG_FORMAT = 3;

/** Facts about one upstream release: enough to plan an install with no network, kustomize or cluster. */
export interface Catalog {
  /** That of the file which it was read from. */
  readonly format: 1 | 2 | typeof CATALOG_FORMAT;
  readonly release: PinnedRelease;
  readonly builds: readonly Build[];
}

/** Folders that kustomize builds together. It is named after the component that it holds, or the main one. */
export interface BuildSource {
  readonly name: string;
  /** Which other build of the component this is. */
  readonly variant?: string;
  /** It is off unless asked for. */
  readonly optional?: true;
  readonly paths: readonly string[];
  /** The kustomize Components that upstream's example applies to it. */
  readonly mixins?: readonly string[];
  /** For folders that do not set one. */
  readonly namespace?: string;
}

export interface Build extends BuildSource {
  /** Only if it has kustomize `vars`: the fields that it adds to those in which they are expanded, as `Kind:a/b`. */
  readonly expands?: readonly string[];
  readonly objects: readonly CatalogObject[];
}

export interface CatalogObject extends ObjectFacts {
  /** The other builds that ship the very same object. */
  readonly twins?: readonly string[];
  /** Where it names images. */
  readonly images?: readonly ImageSite[];
}
