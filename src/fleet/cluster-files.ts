import { rootKustomization } from '../argocd/under-root';
import { APPLICATIONS_FOLDER, UP_TO_FLEET } from '../dist/layout';
import { PLAN_FILE, type PlanDifference } from '../dist/plan';
import type { Manifest } from '../kubernetes/manifest';
import { toYaml } from '../kubernetes/yaml';
import { folderFiles, underRoot } from '../plan/root-files';
import type { Outline } from '../plan/synthesize';
import { nonEmpty } from '../util/collections';
import { mergePatchBetween } from '../util/merge';
import { formatRecords } from '../util/text';

/** The folder of a cluster with settings of its own: what its payload, Applications and plan do not share. */
export function clusterFiles(own: Outline, shared: Outline): Map<string, string> {
  const childrenOf = ({ children }: Outline): Manifest[] => underRoot(children.applications, shared.placement);
  return new Map([
    ...own.payload,
    ...applicationFiles(childrenOf(own), childrenOf(shared)),
    [PLAN_FILE, formatRecords(planDifference(own, shared), 'objects')],
  ]);
}

function applicationFiles(own: readonly Manifest[], shared: readonly Manifest[]): Map<string, string> {
  const named = (list: readonly Manifest[], { metadata }: Manifest): Manifest | undefined =>
    list.find((each) => each.metadata.name === metadata.name);
  const patches = shared.flatMap((base) => {
    const { apiVersion, kind, metadata } = base;
    const target = named(own, base);
    const change = (target ? mergePatchBetween(base, target) : { $patch: 'delete' }) as Partial<Manifest> | undefined;
    const identity = { name: metadata.name, namespace: metadata.namespace };
    return change
      ? { patch: toYaml({ apiVersion, kind, ...change, metadata: { ...identity, ...change.metadata } }) }
      : [];
  });
  const added = own.filter((application) => !named(shared, application));
  return folderFiles(APPLICATIONS_FOLDER, added, (files) => ({
    ...rootKustomization([`../${UP_TO_FLEET}/${APPLICATIONS_FOLDER}`, ...files], own),
    patches: nonEmpty(patches),
  }));
}

function planDifference({ plan }: Outline, shared: Outline): PlanDifference {
  const before = new Map(shared.plan.objects.map((object) => [object.key, object]));
  const keys = new Set(plan.objects.map(({ key }) => key));
  return {
    ...plan,
    extends: UP_TO_FLEET,
    without: [...before.keys()].filter((key) => !keys.has(key)),
    objects: plan.objects.filter((object) => JSON.stringify(object) !== JSON.stringify(before.get(object.key))),
  };
}
