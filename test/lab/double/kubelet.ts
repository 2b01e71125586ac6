import type { KubeObject } from '../api';
import { type Condition, isReady } from '../objects';
import { waitingForCni } from './istio';
import { awaitsServer, containersOf, unmetNeed, type Waiting } from './pod-needs';
import { now, reconcile, setConditions } from './reconcile';
import type { World } from './world';

/** A pod with an image of this tag never starts, so that a test can break a rollout. */
export const MISSING_IMAGE_TAG = 'does-not-exist';

type Stage = 'waiting' | 'starting' | 'ready' | 'completed';

/** Starts a pod once all it requires exists. Some seconds later it is Ready, or, if it runs once, has succeeded. */
export function startKubelet(world: World): void {
  const api = world.client('kubelet');
  /** By uid: false while a started pod's seconds run. */
  const warm = new Map<string, boolean>();

  const report = async (pod: KubeObject, stage: Stage, waiting?: Waiting) => {
    const changed = await setConditions(
      api,
      world.pods,
      pod,
      conditionsAt(stage, waiting),
      statusAt(pod, stage, waiting),
    );
    if (changed && waiting?.reason === 'ContainerCreating') await api.create('v1/events', failedMount(pod, waiting));
  };

  const sync = async (pod: KubeObject) => {
    const uid = pod.metadata.uid!;
    if (pod.metadata.deletionTimestamp) return terminate(pod);
    if (hasEnded(pod) || isReady(pod)) return;
    if (!warm.has(uid)) {
      const waiting = unmetNeed(world, pod) ?? missingImage(pod) ?? waitingForCni(world, pod);
      if (waiting) return report(pod, 'waiting', waiting);
      warm.set(uid, false);
      setTimeout(() => {
        warm.set(uid, true);
        wake();
      }, world.settings.podSeconds * 1000);
    }
    if (!warm.get(uid) || awaitsServer(world, pod)) return report(pod, 'starting');
    return report(pod, pod.spec.restartPolicy === 'Always' ? 'ready' : 'completed');
  };

  const terminate = async (pod: KubeObject) => {
    // The Job controller releases only a pod that has ended.
    if (pod.metadata.finalizers?.length && !hasEnded(pod)) {
      await api.update('v1/pods', pod, { status: { phase: 'Failed' } }, 'status');
    }
    await api.delete('v1/pods', pod, { gracePeriodSeconds: 0, preconditions: { uid: pod.metadata.uid } });
  };

  const wake = reconcile('kubelet', [world.pods, world.secrets, world.configMaps], () =>
    world.pods
      .all()
      .filter(({ spec }) => spec.nodeName)
      .map(sync),
  );
}

function hasEnded({ status }: KubeObject): boolean {
  return status.phase === 'Succeeded' || status.phase === 'Failed';
}

function missingImage(pod: KubeObject): Waiting | undefined {
  const container = containersOf(pod).find(({ image }) => image.endsWith(`:${MISSING_IMAGE_TAG}`));
  return container && { reason: 'ImagePullBackOff', message: `Back-off pulling image "${container.image}"` };
}

function conditionsAt(stage: Stage, waiting?: Waiting): Condition[] {
  const readiness: Omit<Condition, 'type'> = {
    waiting: { status: 'False', reason: 'ContainersNotReady', message: waiting?.message } as const,
    starting: { status: 'False', reason: 'ContainersNotReady', message: 'containers are starting' } as const,
    ready: { status: 'True' } as const,
    completed: { status: 'False', reason: 'PodCompleted' } as const,
  }[stage];
  return [
    { type: 'PodScheduled', status: 'True' },
    { type: 'ContainersReady', ...readiness },
    { type: 'Ready', ...readiness },
  ];
}

function statusAt(pod: KubeObject, stage: Stage, waiting?: Waiting): object {
  const startTime = pod.status.startTime ?? now();
  const running = { running: { startedAt: startTime } };
  const terminated = { terminated: { exitCode: 0, reason: 'Completed', startedAt: startTime, finishedAt: now() } };
  // A real kubelet tells why a mount failed only in an Event. The conditions repeat it for the lab's reports.
  const blocked = { waiting: waiting?.reason === 'ContainerCreating' ? { reason: waiting.reason } : waiting };
  return {
    startTime,
    phase: { waiting: 'Pending', starting: 'Running', ready: 'Running', completed: 'Succeeded' }[stage],
    containerStatuses: pod.spec.containers.map(({ name, image }: any) => ({
      name,
      image,
      imageID: '',
      restartCount: 0,
      ready: stage === 'ready',
      started: stage === 'starting' || stage === 'ready',
      state: { waiting: blocked, starting: running, ready: running, completed: terminated }[stage],
    })),
  };
}

function failedMount({ metadata: { name, namespace, uid } }: KubeObject, { message }: Waiting): KubeObject {
  return {
    metadata: { name: `${name}.${Date.now().toString(16)}`, namespace },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', name, namespace, uid },
    type: 'Warning',
    reason: 'FailedMount',
    message,
    source: { component: 'kubelet' },
    lastTimestamp: now(),
  };
}
