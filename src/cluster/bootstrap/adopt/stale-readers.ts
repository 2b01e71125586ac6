import { secretKeyOf } from '../../../kubernetes/credentials';
import { listAt, type Manifest, recordAt, textAt } from '../../../kubernetes/manifest';
import { hasLabels } from '../../../kubernetes/selectors';
import { liveReaders, liveWorkload, restartSteps } from '../../rotate/restart';
import type { Target } from '../../target';
import type { SecretsFound } from '../secrets';
import type { Step } from '../step';

/** A pod keeps the values that it started with, and Argo CD restarts only the workloads that change. */
export async function staleReaderSteps(target: Target, secrets: SecretsFound, timeoutMs: number): Promise<Step[]> {
  const { cluster } = target;
  const stale = new Set<string>();
  for (const [credential, secret] of secrets) {
    if (!secret && !credential.generate) continue;
    const readers = await liveReaders(cluster, [secretKeyOf(credential)]);
    const pods = secret && readers.length > 0 ? await cluster.list('pods', credential.namespace) : [];
    for (const key of readers) {
      const selector = recordAt(await liveWorkload(cluster, key), 'spec', 'selector', 'matchLabels');
      const own = pods.filter(({ metadata }) => !metadata.deletionTimestamp && hasLabels(metadata.labels, selector));
      if (!secret || own.some((pod) => createdAt(pod) <= writtenAt(secret))) stale.add(key);
    }
  }
  return restartSteps(target, [...stale], timeoutMs);
}

const createdAt = ({ metadata }: Manifest): string => textAt(metadata, 'creationTimestamp') ?? '';

function writtenAt(secret: Manifest): string {
  const times = listAt(secret.metadata, 'managedFields').map((entry) => textAt(entry, 'time') ?? '');
  return [createdAt(secret), ...times].sort().at(-1)!;
}
