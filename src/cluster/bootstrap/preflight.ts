import lt from 'semver/functions/lt';
import { parseKey } from '../../kubernetes/identity';
import { listAt, type Manifest, textAt, valueAt } from '../../kubernetes/manifest';
import { isPublicCredential } from '../../upstream/public-credentials';
import { sortedUnique } from '../../util/collections';
import { isPlaceholderUrl } from '../../util/git-url';
import { APPLICATIONS, type Target } from '../target';
import { applicationSetProblems } from './application-sets';
import { kubernetesProblems } from './kubernetes-version';
import { lostCredentialProblems } from './lost-credentials';
import { namesakeProblems } from './namesake';
import type { RootObject } from './root';
import { type SecretsFound, secretValue, storedValues } from './secrets';

const LEAST_ARGOCD = '3.3.2';

export interface ClusterState {
  readonly config: Manifest | undefined;
  readonly secrets: SecretsFound;
  readonly root: readonly RootObject[];
}

/** What would stop the install, each with its fix. */
export async function preflight(target: Target, state: ClusterState): Promise<string[]> {
  const { repoUrl } = target.plan.argocd;
  const placeholder = `${repoUrl} is a placeholder. Set KUBEFLOW_REPO_URL (or argocd.repoUrl) to your repository, synthesize, and push.`;
  const deleting = state.root.filter(({ live }) => live?.metadata.deletionTimestamp);
  const found = await Promise.all([
    argoCdProblems(target, state),
    kubernetesProblems(target),
    storageProblems(target),
    externalComponentProblems(target),
    applicationSetProblems(target),
    lostCredentialProblems(target, state.secrets),
    namesakeProblems(target),
  ]);
  return [
    ...(isPlaceholderUrl(repoUrl) ? [placeholder] : []),
    ...found.flat(),
    ...secretProblems(state.secrets),
    ...deleting.map(
      ({ wanted }) => `The ${wanted.kind} ${wanted.metadata.name} is being deleted. Let "uninstall" finish first.`,
    ),
  ];
}

async function argoCdProblems({ hub, plan }: Target, { config }: ClusterState): Promise<string[]> {
  const { namespace } = plan.argocd;
  const [[crd], controllers] = await Promise.all([
    hub.get('customresourcedefinition', [APPLICATIONS]),
    hub.list('statefulsets,deployments', namespace),
  ]);
  if (!crd || !config) {
    return [
      `Argo CD is not installed in the namespace ${namespace}. Install ${LEAST_ARGOCD} or newer, or set argocd.namespace.`,
    ];
  }
  const controller = controllers.find(({ metadata }) => metadata.name.endsWith('application-controller'));
  const image = textAt(controller, 'spec', 'template', 'spec', 'containers', 0, 'image');
  const version = /:v(\d+\.\d+\.\d+)/.exec(image ?? '')?.[1];
  if (version && lt(version, LEAST_ARGOCD)) return [`Argo CD is ${version}. Upgrade it to ${LEAST_ARGOCD} or newer.`];

  // An image pinned by digest tells no version, but an old CRD lacks a field that the root relies on.
  const path = ['spec', 'syncPolicy', 'retry', 'refresh'].flatMap((field) => ['properties', field]);
  const isRecent = listAt(crd, 'spec', 'versions').some((each) => valueAt(each, 'schema', 'openAPIV3Schema', ...path));
  return isRecent
    ? []
    : [`Argo CD's Application CRD has no retry.refresh. Upgrade Argo CD, with its CRDs, to ${LEAST_ARGOCD} or newer.`];
}

async function storageProblems({ cluster, plan }: Target): Promise<string[]> {
  const claims = plan.objects.filter(({ key }) => key.startsWith('PersistentVolumeClaim/'));
  const planned = new Set(plan.objects.map(({ key }) => key));
  const wanted = sortedUnique([
    ...claims.map(({ storageClass = '' }) => storageClass),
    ...plan.applications.flatMap(({ needsStorageClass }) => needsStorageClass ?? []),
  ]).filter((name) => name !== plan.storageClass && !planned.has(`StorageClass.storage.k8s.io/${name}`));
  const classes = wanted.length > 0 ? await cluster.list('storageclasses') : [];
  const names = classes.map(({ metadata }) => metadata.name);
  const hasDefault = classes.some(
    ({ metadata }) => metadata.annotations?.['storageclass.kubernetes.io/is-default-class'] === 'true',
  );
  const choices =
    names.length > 0 ? `The cluster has ${names.join(', ')}.` : 'The cluster has none: install a storage provisioner.';
  return wanted
    .filter((name) => (name ? !names.includes(name) : !hasDefault))
    .map((name) =>
      name
        ? `There is no storage class ${name}, so volumes would never bind. ${choices}`
        : `There is no default storage class, so volumes would never bind. Mark one as the default, or name one in the storage setting. ${choices}`,
    );
}

async function externalComponentProblems({ cluster, plan }: Target): Promise<string[]> {
  // A platform under the same root brings them later.
  if (!plan.externalComponents || plan.applications.some(({ platform }) => platform)) return [];
  const crds = await cluster.names('customresourcedefinitions');
  const hasGroupOf = (kind: string): boolean => crds.some((crd) => crd.endsWith(`.${parseKey(kind).group}`));
  return plan.externalComponents
    .filter(({ kinds }) => kinds.length > 0 && !kinds.some(hasGroupOf))
    .map(
      ({ name }) =>
        `${name} is set to "external", but the cluster has none of its CRDs. Install it, or drop that setting.`,
    );
}

function secretProblems(secrets: SecretsFound): string[] {
  const incomplete = [...secrets].flatMap(([{ namespace, name, keys }, secret]) => {
    const lacking = secret ? keys.filter((key) => secretValue(secret, key) === undefined) : [];
    return lacking.length > 0
      ? `The Secret ${namespace}/${name} exists, but lacks ${lacking.join(' and ')}. Add that; it is never replaced.`
      : [];
  });
  const published = [...secrets].flatMap(([{ namespace, name, keys }, secret]) => {
    const known = keys.filter((key) => isPublicCredential(name, key, secretValue(secret, key)));
    return known.length > 0
      ? `The Secret ${namespace}/${name} holds upstream's public ${known.join(' and ')}. Change it first: run "cdk8s-kubeflow rotate ${namespace}/${name}", as in docs/migrating.md.`
      : [];
  });
  const disagreeing = [...storedValues(secrets).values()]
    .filter((places) => places.some(({ value }) => value !== places[0]!.value))
    .map(
      (places) =>
        `${places.map(({ place }) => place).join(' and ')} must be equal, but differ. Correct one, or delete its Secret.`,
    );
  return [...incomplete, ...published, ...disagreeing];
}
