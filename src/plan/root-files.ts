import { posix } from 'node:path';
import { waveIn } from '../argocd/sync-settings';
import { rootApplication } from '../argocd/application';
import { METADATA_FILE, metadataOf, metadataPattern, metadataSet } from '../argocd/metadata-set';
import { projectManifest } from '../argocd/project';
import { IN_CLUSTER } from '../argocd/settings';
import { interruptible, rootKustomization } from '../argocd/under-root';
import { standalone } from '../argocd/variations';
import { APPLICATIONS_FOLDER, BRANCH_FOLDER, KUSTOMIZATION, METADATA_FOLDER } from '../dist/layout';
import { ROOT_FILE } from '../dist/plan';
import type { Manifest } from '../kubernetes/manifest';
import { toYaml } from '../kubernetes/yaml';
import { sortedUnique } from '../util/collections';
import { type Children, type Placement, sourcedApplication } from './applications';
import { kustomizationYaml } from './overlay';

type Files = Map<string, string>;

const BRANCH_NOTE = 'Layers read this folder at the tip of the branch, to learn of newer commits. Put nothing here.\n';

const waveOf = ({ metadata }: Manifest): number => waveIn(metadata.annotations)!;

/** `root.yaml` and what it syncs, in each topology. */
export function rootFiles({ projects, applications }: Children, placement: Placement): Files {
  const { topology, argocd, resolve } = placement;
  if (topology === 'single-application') {
    const project = projects.map((each) => resolve(projectManifest(each, argocd, argocd.destination)));
    return new Map([[ROOT_FILE, toYaml(...project, ...applications.map((each) => standalone(each, argocd)))]]);
  }
  const waves = [...new Set(applications.map(waveOf))].sort((a, b) => a - b);
  const first = projects.map((each) =>
    resolve(projectManifest(each, argocd, argocd.destination, Math.min(...waves, 0) - 1)),
  );
  if (topology === 'application-set') return setFiles(first, applications, waves, placement);
  return new Map([...childFiles(first, applications, placement), rootFile(placement, APPLICATIONS_FOLDER)]);
}

/** The Applications as a root moves them. */
export function underRoot(applications: readonly Manifest[], { folder, argocd }: Placement): Manifest[] {
  return applications.map((each) => interruptible(each, posix.join(folder, BRANCH_FOLDER), argocd));
}

/** What a root that pins its children syncs. */
export function childFiles(
  projects: readonly Manifest[],
  applications: readonly Manifest[],
  placement: Placement,
): Files {
  const children = underRoot(applications, placement);
  return new Map([
    ...folderFiles(APPLICATIONS_FOLDER, [...projects, ...children], (files) => rootKustomization(files, children)),
    [`${BRANCH_FOLDER}/README.md`, BRANCH_NOTE],
  ]);
}

/** One file for each of Argo CD's objects, and their kustomization. */
export function folderFiles(
  folder: string,
  manifests: readonly Manifest[],
  kustomization: (files: string[]) => object,
): Files {
  const nameOf = ({ kind, metadata }: Manifest): string =>
    `${kind === 'AppProject' ? 'project' : kind.toLowerCase()}.${metadata.name}.yaml`;
  return new Map([
    ...manifests.map((manifest) => [`${folder}/${nameOf(manifest)}`, toYaml(manifest)] as const),
    [`${folder}/${KUSTOMIZATION}`, kustomizationYaml(kustomization(manifests.map(nameOf)))],
  ]);
}

/** The root Application for the folder `synced`, after its project. */
export function rootFile(
  { root, argocd, folder, resolve }: Placement,
  synced: string,
  hasSet = false,
): [string, string] {
  const path = posix.join(folder, synced);
  const application = rootApplication({ name: root, project: argocd.project ?? root, path }, argocd);
  const kinds = ['AppProject', 'Application', ...(hasSet ? ['ApplicationSet'] : [])];
  const namespacedKinds = kinds.map((kind) => `${kind}.argoproj.io`);
  const project = { name: root, namespaces: [argocd.namespace], clusterKinds: [], namespacedKinds };
  return [
    ROOT_FILE,
    toYaml(...[...(argocd.project ? [] : [projectManifest(project, argocd, IN_CLUSTER)]), application].map(resolve)),
  ];
}

/** An ApplicationSet, and a metadata file for each Application that the user keeps none for. */
function setFiles(
  projects: readonly Manifest[],
  applications: readonly Manifest[],
  waves: readonly number[],
  placement: Placement,
): Files {
  const { root, argocd, folder } = placement;
  const platform = placement.platform!;
  const make = sourcedApplication(placement, platform);
  const patternOf = new Map(platform.applications.map(({ name, pattern }) => [name, pattern]));
  const written = applications.filter(({ metadata }) => !patternOf.get(metadata.name));
  const ownPattern = metadataPattern(posix.join(folder, METADATA_FOLDER));
  const patterns = sortedUnique(applications.map(({ metadata }) => patternOf.get(metadata.name) ?? ownPattern));
  const set = metadataSet({ name: platform.name, root, patterns, waves }, make, argocd);
  return new Map([
    ...written.map((application): [string, string] => [
      `${METADATA_FOLDER}/${platform.name}/${application.metadata.name}/${METADATA_FILE}`,
      toYaml(metadataOf(application, make)),
    ]),
    ...folderFiles(APPLICATIONS_FOLDER, [...projects, placement.resolve(set)], (resources) => ({ resources })),
    rootFile(placement, APPLICATIONS_FOLDER, true),
  ]);
}
