import { setTimeout as sleep } from 'node:timers/promises';
import { conditionOf, isReady } from '../../lab';
import { expectLayersInOrder } from './layer-order';
import type { Site } from './site';

/** Bootstraps what is published, waits for it, and says how long that took. */
export async function timedInstall(site: Site) {
  const start = Date.now();
  const report = await site.bootstrap();
  await site.converged();
  const seconds = (time: number) => Math.round((time - start) / 1000);
  const green = seconds(Date.now());
  const pods = (await site.lab.list('v1/pods')).filter(isReady);
  const podsReady = seconds(Math.max(...pods.map((pod) => Date.parse(conditionOf(pod, 'Ready')!.lastTransitionTime!))));
  return { report, start, podsReady, green, pods: pods.length };
}

/** What must hold after every first install. */
export async function expectCleanInstall({ lab, plan }: Site) {
  expect(await lab.allPodsReady()).toBe(true);
  expect(lab.refusedWrites()).toEqual([]);
  expect(await lab.podsWithoutSidecar()).toEqual([]);
  expectLayersInOrder(plan, lab.writes());
}

/** A fresh comparison with Git finds nothing, and sets off no sync. */
export async function expectNoDrift({ lab }: Site) {
  const operations = async () => (await lab.applications()).map(({ status }) => status.operationState);
  const before = await operations();
  const since = Date.now();
  await lab.refresh('hard');
  await sleep(10_000);
  expect(await lab.allApplicationsGreen()).toBe(true);
  expect(
    lab.writes().filter(({ time, actor, group }) => time > since && actor === 'argocd' && group !== 'argoproj.io'),
  ).toEqual([]);
  expect(await operations()).toEqual(before);
}
