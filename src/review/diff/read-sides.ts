import { join } from 'node:path';
import { argoCdFiles } from '../../dist/argocd-files';
import { loadManifests, type ManifestFile } from '../../dist/load';
import { describedApplications } from '../../dist/metadata';
import { isDist, type Plan, readPlan, ROOT_FILE } from '../../dist/plan';
import { groupKindOf, keyOf, parseKey } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import { parseManifests, readManifests } from '../../kubernetes/read-manifests';
import { DEFAULT_NAMESPACE, Scopes } from '../../kubernetes/scopes';
import type { Mirrors } from '../../upstream/source';
import { ownEntry } from '../../util/collections';
import { type InputObject, readInput } from '../input';
import type { Side, Sides } from './model';

/** Reads both versions of an installation; undefined reads as empty. Files that are the same in both are not parsed. */
export async function readSides(old?: string, current?: string, mirrors: Mirrors = {}): Promise<Sides> {
  const [oldPlan, newPlan] = [old, current].map((path) => (path && isDist(path) ? readPlan(path) : undefined));
  // One after the other, so that the second finds the first's builds in the cache.
  const oldFiles = oldPlan ? await loadManifests(old!, oldPlan, mirrorsFor(oldPlan, newPlan, mirrors)) : [];
  const newFiles = newPlan ? await loadManifests(current!, newPlan, mirrorsFor(newPlan, oldPlan, mirrors)) : [];
  return {
    before: oldPlan ? distSide(old!, oldPlan, oldFiles, newFiles) : await plainSide(old),
    after: newPlan ? distSide(current!, newPlan, newFiles, oldFiles) : await plainSide(current),
  };
}

function mirrorsFor(plan: Plan, other: Plan | undefined, { upstream, componentUpstreams = {} }: Mirrors): Mirrors {
  // One ref cannot stand for two commits of a component's repository, so the mirror must then hold both.
  const own = Object.entries(componentUpstreams).map(([name, mirror]) => {
    const [ours, theirs] = [plan, other].map((each) => ownEntry(each?.release?.repositories, name)?.commit);
    return [name, theirs && theirs !== ours ? mirror.split('#')[0] : mirror];
  });
  return { upstream: mirrorFor(plan, other, upstream), componentUpstreams: Object.fromEntries(own) };
}

/** In an upgrade, a mirror that names one side's release serves the other side under that side's name. */
function mirrorFor({ release }: Plan, other: Plan | undefined, mirror: string | undefined): string | undefined {
  const [url, ref] = mirror?.trim().split('#') ?? [];
  if (!release || !ref) return mirror;
  if (ref === other?.release?.name) return `${url}#${release.name}`;
  return ref === other?.release?.commit ? url : mirror;
}

const originOf = ({ application, name }: ManifestFile): string => `${application}/${name}`;

function notIn(others: readonly ManifestFile[], files: readonly ManifestFile[]): ManifestFile[] {
  const texts = new Map(others.map((file) => [originOf(file), file.yaml]));
  return files.filter((file) => texts.get(originOf(file)) !== file.yaml);
}

async function plainSide(path: string | undefined): Promise<Side> {
  const objects = path === undefined ? [] : (await readInput(path)).objects;
  const byKind = Map.groupBy(objects, ({ id }) => groupKindOf(id));
  return { upstreamKeys: new Set(), replaced: new Map(), argocd: [], objects, all: (kind) => byKind.get(kind) ?? [] };
}

function distSide(dist: string, plan: Plan, files: readonly ManifestFile[], others: readonly ManifestFile[]): Side {
  // The CRDs may be among the files that were skipped, but the plan's keys show each kind's scope.
  const ids = plan.objects.map(({ key }) => parseKey(key));
  const scopes = new Scopes(ids.map((id) => ({ defines: groupKindOf(id), namespaced: id.namespace !== undefined })));
  const identify = (manifests: readonly Manifest[], application: string, origin: string): InputObject[] =>
    manifests.map((manifest) => {
      const id = scopes.idOf(manifest, DEFAULT_NAMESPACE);
      return { id, key: keyOf(id), application, origin, manifest };
    });
  const argocd = argoCdFiles(dist).flatMap((file) =>
    identify(readManifests(file), file === join(dist, ROOT_FILE) ? ROOT_FILE : plan.root, file),
  );
  argocd.push(...identify(describedApplications(dist, plan), plan.root, dist));
  const parsed = new Map<ManifestFile, InputObject[]>();
  const objectsIn = (file: ManifestFile): InputObject[] =>
    parsed.getOrInsertComputed(file, () =>
      identify(parseManifests(file.yaml, `${dist}: ${originOf(file)}`), file.application, originOf(file)),
    );
  const found = new Map<string, InputObject[]>();
  const all: Side['all'] = (kind, ...words) =>
    found.getOrInsertComputed([kind, ...words].join(), () =>
      files
        // Synthesis starts a file's name with the kind.
        .filter(
          ({ name, yaml }) =>
            name.startsWith(parseKey(kind).kind.toLowerCase()) && words.every((word) => yaml.includes(word)),
        )
        .flatMap(objectsIn)
        .filter(({ id }) => groupKindOf(id) === kind),
    );
  const upstreamKeys = new Set(plan.objects.filter(({ addedBy }) => !addedBy).map(({ key }) => key));
  const uses = plan.objects.flatMap(({ images = [] }) => images);
  const replaced = new Map(uses.flatMap(({ image, replaces }) => (replaces ? [[image, replaces] as const] : [])));
  return { plan, upstreamKeys, replaced, argocd, objects: notIn(others, files).flatMap(objectsIn), all };
}
