import { declaredId, groupKindOf, keyOf } from '../kubernetes/identity';
import { listAt, type Manifest, textAt, valueAt } from '../kubernetes/manifest';
import { messageOf } from '../util/errors';
import type { Kubectl } from './kubectl';
import { liveObjects, resourceId } from './live';

const HOOK_FINALIZER = 'argocd.argoproj.io/hook-finalizer';

/** As `argocd app terminate-op`. The controller can overwrite the request, so repeat it until the sync is gone. */
export async function endSync(hub: Kubectl, application: Manifest): Promise<void> {
  if (!application.operation || textAt(application, 'status', 'operationState', 'phase') !== 'Running') return;
  await patchIfUnchanged(hub, application, {}, { status: { operationState: { phase: 'Terminating' } } });
}

/** Only its sync lifts a hook's finalizer. One whose layer was replaced meanwhile could never be deleted. */
export async function releaseHooks(cluster: Kubectl, application: Manifest): Promise<void> {
  const hooks = listAt(application, 'status', 'resources').filter((resource) => valueAt(resource, 'hook'));
  for (const hook of (await liveObjects(cluster, hooks.map(resourceId).map(keyOf))).values()) {
    const finalizers = listAt(hook.metadata, 'finalizers');
    if (hook.metadata.deletionTimestamp && finalizers.includes(HOOK_FINALIZER))
      await patchIfUnchanged(cluster, hook, { finalizers: finalizers.filter((each) => each !== HOOK_FINALIZER) });
  }
}

/** Does nothing to an object that has changed or gone since it was read. */
async function patchIfUnchanged(kubectl: Kubectl, object: Manifest, metadata: object, rest?: object): Promise<void> {
  const patch = { metadata: { ...metadata, resourceVersion: object.metadata.resourceVersion }, ...rest };
  await kubectl.mergePatch(groupKindOf(declaredId(object)), object.metadata, patch).catch((error: unknown) => {
    if (!/Error from server \((Conflict|NotFound)\)/.test(messageOf(error))) throw error;
  });
}
