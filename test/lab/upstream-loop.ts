import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DEFAULT_RELEASE, mirrorDir } from '../support/mirror';
import type { Cluster } from './cluster';
import { conditionOf, isReady } from './objects';

const APPLY = 'kustomize build "$0" | kubectl apply --server-side --force-conflicts -f -';
const PAUSE_MS = 20_000;
const MOST_PASSES = 12;
/** kubectl prints one such line for each object that it could not apply. */
const FAILED_APPLY = /^(?:Error from server|(?:error: )?resource mapping not found|The \S+ ".*" is invalid)/gm;

export interface UpstreamLoopResult {
  /** Until a pass had succeeded and all pods were Ready. */
  readonly seconds: number;
  /** Until the last pod turned Ready. This can be a pass earlier, while custom resources are still missing. */
  readonly secondsToLastPod: number;
  readonly failedApplies: number;
  /** With the one that succeeded. */
  readonly passes: number;
  readonly pods: number;
}

/** One pass of the loop, over the kustomization in `folder`. */
export const applyOnce = (cluster: Cluster, folder: string) => cluster.run('sh', ['-c', APPLY, folder]);

/** Installs Kubeflow as upstream's README does, by retrying until it works: the baseline for speed. */
export async function runUpstreamLoop(
  cluster: Cluster,
  release = DEFAULT_RELEASE,
  cwd = mirrorDir(release),
): Promise<UpstreamLoopResult> {
  const start = Date.now();
  let failedApplies = 0;
  let passes = 1;
  for (; ; passes++) {
    const { code, stderr } = await applyOnce(cluster, join(cwd, 'example'));
    if (code === 0) break;
    if (passes === MOST_PASSES)
      throw new Error(`Still failing after ${passes} passes:\n${stderr}\n${await cluster.diagnose()}`);
    failedApplies += stderr.match(FAILED_APPLY)?.length ?? 0;
    await sleep(PAUSE_MS);
  }
  await cluster.waitFor('all pods to be Ready', () => cluster.allPodsReady(), 600_000);
  const secondsTo = (time: number) => Math.round((time - start) / 1000);
  const seconds = secondsTo(Date.now());
  const pods = (await cluster.list('v1/pods')).filter(isReady);
  const lastReady = Math.max(...pods.map((pod) => Date.parse(conditionOf(pod, 'Ready')!.lastTransitionTime!)));
  return { seconds, secondsToLastPod: secondsTo(lastReady), failedApplies, passes, pods: pods.length };
}
