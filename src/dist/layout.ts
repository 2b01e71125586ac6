// Where things are inside a synthesized folder.

export const APPLICATIONS_FOLDER = 'applications';
export const BRANCH_FOLDER = 'branch';
export const GATE_FOLDER = 'argocd';
export const METADATA_FOLDER = 'apps';
export const FLEET_FOLDER = 'fleet';
export const KUSTOMIZATION = 'kustomization.yaml';
export const CHART_FILE = 'Chart.yaml';
export const CRD_SCRIPT = 'install-crds.sh';

/** A component's upstream base with every change to it. */
export function baseFolder(component: string): string {
  return `overlays/${component}/base`;
}

/** The part of that base which one Application installs. */
export function overlayFolder(component: string, application: string): string {
  return `overlays/${component}/${application}`;
}

/** An Application's objects that are written out in full, in one folder per component. */
export function manifestsFolder(application: string): string {
  return `manifests/${application}`;
}

/** The Helm chart that holds an Application's CRDs. */
export function chartFolder(application: string): string {
  return `charts/${application}`;
}

/** What the clusters of a fleet that have these settings do not share with the rest. */
export function clusterFolder(cluster: string): string {
  return `clusters/${cluster}`;
}

/** From a cluster's folder up to the fleet's. */
export const UP_TO_FLEET = '../..';
