import { isRecord, listAt, recordAt, textAt, valueAt } from '../../../kubernetes/manifest';
import { canonical } from '../canonical';
import type { Sides } from '../model';
import { changedAmong, changedIn, differ, type Update, valuesAt } from './rule';
import { isServerSide } from './sync-options';

type Refusals = (update: Update, sides: Sides) => string[];

const fixed =
  (...paths: string[]): Refusals =>
  (update) =>
    changedAmong(update, paths);

/** For each kind that loses nothing when it is recreated, the changes that Kubernetes 1.34 refuses. */
export const REFUSALS: Readonly<Record<string, Refusals>> = {
  ConfigMap: frozenData,
  Pod: podRefusals,
  ResourceQuota: (update) => {
    const [old, current] = valuesAt(update, 'spec.scopes').map((scopes) => listAt(scopes).toSorted());
    return differ(old, current) ? ['spec.scopes'] : [];
  },
  Secret: (update) => [...changedAmong(update, ['type']), ...frozenData(update)],
  Service: serviceRefusals,
  'CSIDriver.storage.k8s.io': fixed('spec.attachRequired', 'spec.volumeLifecycleModes'),
  'CSIStorageCapacity.storage.k8s.io': fixed('nodeTopology', 'storageClassName'),
  'ControllerRevision.apps': fixed('data'),
  'Deployment.apps': strategyRefusals,
  'EndpointSlice.discovery.k8s.io': fixed('addressType'),
  'IPAddress.networking.k8s.io': fixed('spec.parentRef'),
  'IngressClass.networking.k8s.io': fixed('spec.controller'),
  'PriorityClass.scheduling.k8s.io': fixed('value', 'preemptionPolicy'),
  'ResourceClaim.resource.k8s.io': fixed('spec'),
  'ResourceClaimTemplate.resource.k8s.io': fixed('spec'),
  'ResourceSlice.resource.k8s.io': fixed('spec.driver', 'spec.nodeName', 'spec.pool.name'),
  'RuntimeClass.node.k8s.io': fixed('handler'),
  'ServiceCIDR.networking.k8s.io': (update) =>
    changedAmong(
      update,
      listAt(update.before.manifest, 'spec', 'cidrs').map((_, index) => `spec.cidrs.${index}`),
    ),
  'StorageClass.storage.k8s.io': fixed('provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'),
  'VolumeAttachment.storage.k8s.io': fixed('spec'),
  'VolumeAttributesClass.storage.k8s.io': fixed('driverName', 'parameters'),
};

function frozenData(update: Update): string[] {
  return update.before.manifest.immutable === true ? changedAmong(update, ['immutable', 'data', 'binaryData']) : [];
}

function serviceRefusals(update: Update): string[] {
  const types = valuesAt(update, 'spec.type');
  if (types.includes('ExternalName')) return [];
  const [oldAddress, address] = [update.before, update.after].map(
    ({ manifest }) => textAt(manifest, 'spec', 'clusterIP') ?? textAt(manifest, 'spec', 'clusterIPs', 0),
  );
  // A Service that names no address, family or port keeps the one that it has.
  const isRenamed = (path: string): boolean => {
    const [old, current] = valuesAt(update, path);
    return old !== undefined && current !== undefined && old !== current;
  };
  const staysBalanced = types.every((type) => type === 'LoadBalancer');
  const isExposed = types[1] === 'NodePort' || types[1] === 'LoadBalancer';
  const isBare = oldAddress === 'None' && !valueAt(update.after.manifest, 'spec', 'selector');
  return [
    ...((address ? address !== oldAddress : oldAddress === 'None' && isExposed) ? ['spec.clusterIP'] : []),
    ...(!isBare && isRenamed('spec.ipFamilies.0') ? ['spec.ipFamilies'] : []),
    ...(staysBalanced ? changedAmong(update, ['spec.loadBalancerClass']) : []),
    ...(staysBalanced ? ['spec.healthCheckNodePort'].filter(isRenamed) : []),
  ];
}

/** Server-side apply leaves the `rollingUpdate` that the API server filled in, and that `Recreate` forbids. */
function strategyRefusals(update: Update, sides: Sides): string[] {
  const [old, current] = valuesAt(update, 'spec.strategy.type');
  const isFilledIn = valuesAt(update, 'spec.strategy.rollingUpdate')[0] === undefined;
  const isStuck = current === 'Recreate' && old !== current && isFilledIn && isServerSide(update.after, sides);
  return isStuck ? ['spec.strategy.type'] : [];
}

/** What a Pod's fields may do other than stay the same. */
const POD_LEEWAY: Readonly<Record<string, (old: unknown, current: unknown, isGated: boolean) => boolean>> = {
  containers: differInImagesAlone,
  initContainers: differInImagesAlone,
  activeDeadlineSeconds: (old = Infinity, current) => Number(current) <= Number(old),
  tolerations: (old, current) => isWithin(without('tolerationSeconds', old), without('tolerationSeconds', current)),
  schedulingGates: (old, current) => isWithin(listAt(current), listAt(old)),
  nodeSelector: (old, current, isGated) => isGated && isWithin(entriesOf(old), entriesOf(current)),
  affinity: (_old, _current, isGated) => isGated,
  // Admission writes these into a Pod that leaves them out.
  serviceAccountName: (old = 'default', current = 'default') => old === current,
  enableServiceLinks: (old = true, current = true) => old === current,
};

function podRefusals(update: Update): string[] {
  const isGated = valuesAt(update, 'spec.schedulingGates')[0] !== undefined;
  const beyondLeeway = Object.entries(POD_LEEWAY).flatMap(([field, allows]) =>
    changedAmong(update, [`spec.${field}`]).filter((path) => !allows(...valuesAt(update, path), isGated)),
  );
  return [...beyondLeeway, ...changedIn(update, 'spec', Object.keys(POD_LEEWAY))];
}

function differInImagesAlone(old: unknown, current: unknown): boolean {
  return !differ(without('image', old), without('image', current));
}

const without = (field: string, list: unknown): unknown[] =>
  listAt(list).map((item) => (isRecord(item) ? { ...item, [field]: undefined } : item));

const entriesOf = (map: unknown): unknown[] => Object.entries(recordAt(map) ?? {});

function isWithin(items: readonly unknown[], others: readonly unknown[]): boolean {
  const texts = new Set(others.map((item) => canonical(item)));
  return items.every((item) => texts.has(canonical(item)));
}
