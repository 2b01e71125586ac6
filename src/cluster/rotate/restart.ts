import { inRounds } from '../../dist/secrets';
import { secretsRead } from '../../kubernetes/credentials';
import { declaredId, displayKey, groupKindOf, keyOf, parseKey } from '../../kubernetes/identity';
import { type Manifest, nestAt, valueAt } from '../../kubernetes/manifest';
import { referencesOf } from '../../kubernetes/references';
import { sortedUnique } from '../../util/collections';
import { UserError } from '../../util/errors';
import type { Step } from '../bootstrap/step';
import type { Kubectl } from '../kubectl';
import { pollUntil } from '../status/follow';
import { isReady } from '../status/readiness';
import type { Target } from '../target';

/** That of `kubectl rollout restart`. Git never declares it, so Argo CD neither compares nor removes it. */
const RESTARTED_AT = ['spec', 'template', 'metadata', 'annotations', 'kubectl.kubernetes.io/restartedAt'];

/** The keys of the workloads in the cluster whose pods read one of these Secrets, be they in the plan or not. */
export async function liveReaders(cluster: Kubectl, secrets: readonly string[]): Promise<string[]> {
  const namespaces = sortedUnique(secrets.map((key) => parseKey(key).namespace!));
  const workloads = await Promise.all(
    namespaces.map((namespace) => cluster.list('deployments,statefulsets,daemonsets', namespace)),
  );
  return workloads.flat().flatMap((workload) => {
    const id = declaredId(workload);
    return secretsRead(referencesOf(id, workload)).some((key) => secrets.includes(key)) ? keyOf(id) : [];
  });
}

/** A step for each round of the install's order. Each ends when only new pods are left, and they are Ready. */
export function restartSteps({ plan, cluster }: Target, workloads: readonly string[], timeoutMs: number): Step[] {
  return inRounds(plan, workloads).map((round) => ({
    description: `restart ${round.map(displayKey).join(', ')}`,
    async apply() {
      const patch = nestAt(RESTARTED_AT, new Date().toISOString());
      for (const id of round.map(parseKey)) await cluster.mergePatch(groupKindOf(id), { ...id }, patch);
      const deadline = Date.now() + timeoutMs;
      for (const key of round) {
        if (await pollUntil(deadline, async () => hasRolledOut(await liveWorkload(cluster, key)))) continue;
        throw new UserError(`${displayKey(key)} is not Ready after its restart. "cdk8s-kubeflow status" may say why.`);
      }
    },
  }));
}

export async function liveWorkload(cluster: Kubectl, key: string): Promise<Manifest | undefined> {
  const id = parseKey(key);
  return (await cluster.get(groupKindOf(id), [id.name], id.namespace))[0];
}

function hasRolledOut(workload: Manifest | undefined): boolean {
  if (!workload) return true;
  return valueAt(workload, 'status', 'observedGeneration') === workload.metadata.generation && isReady(workload);
}
