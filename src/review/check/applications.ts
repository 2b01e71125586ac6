import { existsSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { IgnoreRule } from '../../argocd/ignore-rules';
import { argoCdFiles } from '../../dist/argocd-files';
import { APPLICATIONS_FOLDER, CHART_FILE, KUSTOMIZATION, UP_TO_FLEET } from '../../dist/layout';
import { describedApplications } from '../../dist/metadata';
import { isDist, type Plan, ROOT_FILE } from '../../dist/plan';
import { declaredId, keyOf } from '../../kubernetes/identity';
import { isRecord, listAt, type Manifest, textAt, valueAt } from '../../kubernetes/manifest';
import { manifestFilesAt, parseManifests, readManifests } from '../../kubernetes/read-manifests';
import { parseYaml } from '../../kubernetes/yaml';
import { mergeMaps } from '../../util/merge';
import { readText } from '../../util/read-text';
import { type Input, PLAIN_APPLICATION, STANDARD_INPUT } from '../input';
import type { CheckedApplication } from '../../rules/shared/checked-set';
import { bareApplication, writtenApplication } from '../../rules/shared/make-set';
import { waveIn } from '../../argocd/sync-settings';

/** The Applications that apply the objects of an input. */
export function applicationsOf(input: Input): CheckedApplication[] {
  const { path, plan } = input;
  if (!plan) return [plainApplication(input)];
  const isCluster = !existsSync(join(path, ROOT_FILE)) && isDist(join(path, UP_TO_FLEET));
  const top = isCluster ? join(path, UP_TO_FLEET) : path;
  const manifests = isCluster ? [...patchedForCluster(top, path), ...input.argocd] : withGenerated(input, plan);
  const ofKind = (wanted: string): Manifest[] => manifests.filter(({ kind }) => kind === wanted);
  const projects = new Map(ofKind('AppProject').map(({ metadata, spec }) => [metadata.name, spec]));
  const synced = ofKind('Application').map((manifest) => {
    const { metadata, spec } = manifest;
    return {
      ...writtenApplication(manifest, path),
      key: keyOf(declaredId(manifest)),
      wave: waveIn(metadata.annotations) ?? 0,
      syncOptions: listAt(spec, 'syncPolicy', 'syncOptions').map(String),
      ignoreRules: listAt(spec, 'ignoreDifferences').filter(isRecord) as unknown as IgnoreRule[],
      project: projects.get(textAt(spec, 'project') ?? ''),
      directories: [valueAt(spec, 'source'), ...listAt(spec, 'sources')].flatMap((source) => directoryOf(top, source)),
    };
  });
  // The install script applies these first and server-side, and never deletes.
  const syncOptions = ['ServerSideApply=true', 'Prune=false', 'Delete=false'];
  const external = plan.applications.filter((application) => application.external);
  return [...synced, ...external.map(({ name, wave }) => ({ ...bareApplication(name, path, wave), syncOptions }))];
}

/** Adds what an ApplicationSet makes of the metadata files. */
function withGenerated({ path, argocd }: Input, plan: Plan): Manifest[] {
  const set = argocd.find(({ kind }) => kind === 'ApplicationSet');
  const template = valueAt(set, 'spec', 'template', 'spec');
  const generated = describedApplications(path, plan).map((each) => ({
    ...each,
    spec: mergeMaps(template, each.spec),
  }));
  return [...argocd, ...generated];
}

/** A cluster with settings of its own has the fleet's Applications, with patches. */
function patchedForCluster(fleet: string, cluster: string): Manifest[] {
  const file = join(cluster, APPLICATIONS_FOLDER, KUSTOMIZATION);
  const kustomization = parseYaml(readText(file), file);
  const patches = listAt(kustomization, 'patches').flatMap((each) => parseManifests(textAt(each, 'patch') ?? '', file));
  const byKey = new Map(patches.map((patch) => [keyOf(declaredId(patch)), patch]));
  return argoCdFiles(fleet)
    .flatMap(readManifests)
    .map((manifest) => mergeMaps(manifest, byKey.get(keyOf(declaredId(manifest))) ?? {}))
    .filter(({ $patch }) => $patch !== 'delete');
}

const sizeOf = (files: Iterable<string>): number => [...files].reduce((sum, file) => sum + statSync(file).size, 0);

function plainApplication({ path, objects }: Input): CheckedApplication {
  // What is piped in comes from a tool such as kustomize or Helm, whose output has no limit.
  const files = path === STANDARD_INPUT ? [] : new Set(objects.map(({ origin }) => origin));
  return { ...bareApplication(PLAIN_APPLICATION, path), directories: [{ path, bytes: sizeOf(files) }] };
}

/** A source's path starts at the top of the repository, so the folder is its longest ending that is inside `dist`. */
function directoryOf(dist: string, source: unknown): CheckedApplication['directories'] {
  const path = textAt(source, 'path') ?? '';
  const steps = path.split('/').filter(Boolean);
  const folder = steps.map((_, start) => join(dist, ...steps.slice(start))).find(existsSync);
  if (!folder || [KUSTOMIZATION, CHART_FILE].some((name) => existsSync(join(folder, name)))) return [];
  const excluded = new Set(textAt(source, 'directory', 'exclude')?.split(/[{,}]/));
  return [{ path, bytes: sizeOf(manifestFilesAt(folder).filter((file) => !excluded.has(relative(folder, file)))) }];
}
