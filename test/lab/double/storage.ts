import type { KubeObject } from '../api';
import { reconcile } from './reconcile';
import { claimsOf } from './scheduler';
import type { World } from './world';

/** Binds a claim whose class exists: on WaitForFirstConsumer, only once a pod uses it. */
export async function startStorage(world: World): Promise<void> {
  const api = world.client('volume-provisioner');
  const classes = world.watch('storage.k8s.io/v1/storageclasses');
  if (world.settings.storageClass) {
    await api.create(classes.resource, {
      metadata: { name: 'standard', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
      provisioner: 'lab.example.com/volumes',
      volumeBindingMode: 'WaitForFirstConsumer',
      allowVolumeExpansion: true,
    });
  }

  const isDefault = ({ metadata }: KubeObject) =>
    metadata.annotations?.['storageclass.kubernetes.io/is-default-class'] === 'true';
  const isUsed = ({ metadata }: KubeObject) =>
    world.pods
      .all()
      .some((pod) => pod.metadata.namespace === metadata.namespace && claimsOf(pod.spec).includes(metadata.name));

  const bind = async (claim: KubeObject) => {
    const { storageClassName: name, volumeName = `pvc-${claim.metadata.uid}`, accessModes, resources } = claim.spec;
    // A claim made before there was a default class gets it afterwards.
    const storageClass = name === undefined ? classes.all().find(isDefault) : classes.get(name);
    if (!storageClass || (storageClass.volumeBindingMode === 'WaitForFirstConsumer' && !isUsed(claim))) return;
    const chosen = claim.spec.volumeName ? {} : { 'pv.kubernetes.io/bound-by-controller': 'yes' };
    const bound = await api.update(world.claims.resource, claim, {
      metadata: { annotations: { 'pv.kubernetes.io/bind-completed': 'yes', ...chosen } },
      spec: { volumeName, storageClassName: storageClass.metadata.name },
    });
    const status = { phase: 'Bound', accessModes, capacity: resources.requests };
    await api.update(world.claims.resource, bound, { status }, 'status');
  };

  reconcile('storage', [world.claims, world.pods, classes], () =>
    world.claims
      .all()
      .filter(({ metadata, status }) => status.phase !== 'Bound' && !metadata.deletionTimestamp)
      .map(bind),
  );
}
