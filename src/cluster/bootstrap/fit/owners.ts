import { COMPARE_OPTIONS, KEPT } from '../../../argocd/annotations';
import type { PlannedObject } from '../../../dist/plan';
import { CRD, displayKey, groupKindOf, parseKey } from '../../../kubernetes/identity';
import { type Manifest, textAt } from '../../../kubernetes/manifest';
import { podTemplatePath } from '../../../kubernetes/pods';
import { findRelease } from '../../../upstream/releases';
import { someOf } from '../../../util/wording';
import { liveObjects, managedKeys, trackerOf } from '../../live';
import { APPLICATIONS } from '../../target';
import type { Misfit, Survey } from './survey';

/** The labels and annotations by which installers claim an object, each with its owner's name. */
const MARKS: Readonly<Record<string, (value: string) => string>> = {
  'meta.helm.sh/release-name': (name) => `the Helm release ${name}`,
  'kustomize.toolkit.fluxcd.io/name': (name) => `Flux's Kustomization ${name}`,
  'addonmanager.kubernetes.io/mode': () => "the cluster's add-on manager",
  'olm.managed': () => 'the Operator Lifecycle Manager',
};

const CAN_BE_EXTERNAL = ['cert-manager', 'istio'];

/** Components that the cluster already has, from something that would fight Argo CD or lose its CRDs' versions. */
export async function ownerMisfits(survey: Survey): Promise<Misfit[]> {
  const { plan, hub, cluster, applications } = survey;
  const managed = managedKeys(applications.values());
  const isTelling = ({ key, addedBy }: PlannedObject): boolean =>
    !addedBy && !managed.has(key) && (key.startsWith(`${CRD}/`) || podTemplatePath(parseKey(key)) !== undefined);
  const candidates = plan.objects.filter(isTelling);
  const live = await liveObjects(
    cluster,
    candidates.map(({ key }) => key),
  );
  if (live.size === 0) return [];

  const ours = new Set([plan.root, ...plan.applications.map(({ name }) => name)]);
  const existing = new Set((await hub.list(APPLICATIONS)).map(({ metadata }) => metadata.name));
  const isAdoption = await runsKubeflow(survey);
  const ownerOf = (object: Manifest): string | undefined => {
    const tracker = trackerOf(object);
    if (tracker && ours.has(tracker)) return undefined;
    if (tracker && existing.has(tracker)) return `the Argo CD Application ${tracker}`;
    // Argo CD does not track CRDs.
    const isKept = object.metadata.annotations?.[COMPARE_OPTIONS] === KEPT[COMPARE_OPTIONS];
    return markedOwner(object) ?? (isKept || isAdoption ? undefined : 'another installer');
  };

  const foreign = candidates.flatMap(({ key, component }) => {
    const owner = live.has(key) && ownerOf(live.get(key)!);
    return owner ? { key, component, owner } : [];
  });
  return [...Map.groupBy(foreign, ({ component }) => component)].map(([component, objects]) => {
    const names = objects.map(({ key }) => displayKey(key));
    const cure = CAN_BE_EXTERNAL.includes(component)
      ? `To use it, set components: { '${component}': 'external' }.`
      : `Uninstall that, set components: { '${component}': false }, or remove() those objects in your program.`;
    const text = `The cluster already has ${component} or part of it, from ${objects[0]!.owner}, and Argo CD would overwrite ${someOf(names, 2)}. ${cure}`;
    return { text };
  });
}

function markedOwner({ metadata }: Manifest): string | undefined {
  const marks = { ...metadata.labels, ...metadata.annotations };
  const marked = Object.entries(MARKS).find(([mark]) => marks[mark] !== undefined);
  const controller = textAt(metadata, 'ownerReferences', 0, 'kind');
  return marked?.[1](marks[marked[0]]!) ?? (controller && `an operator's ${controller}`);
}

/** Then what nothing claims came with Kubeflow's own manifests, and is there to be adopted. */
async function runsKubeflow({ plan, cluster }: Survey): Promise<boolean> {
  const role = findRelease(plan.release?.table)?.roles['profiles.controller'];
  const controller = plan.objects.map(({ key }) => parseKey(key)).find(({ kind, name }) => `${kind}/${name}` === role);
  if (!controller) return false;
  return (await cluster.get(groupKindOf(controller), [controller.name], controller.namespace)).length > 0;
}
