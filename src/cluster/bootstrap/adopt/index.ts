import { groupKindOf, parseKey } from '../../../kubernetes/identity';
import type { Manifest } from '../../../kubernetes/manifest';
import { podTemplatePath } from '../../../kubernetes/pods';
import { Adoption } from '../../../review/adoption';
import type { Mirrors } from '../../../upstream/source';
import type { Kubectl } from '../../kubectl';
import { liveObjects } from '../../live';
import type { Target } from '../../target';
import type { SecretsFound } from '../secrets';
import type { Step } from '../step';
import { wasApplied } from './applied-fields';
import { handOverSteps } from './hand-over';
import { leftoverSteps } from './leftovers';
import { staleReaderSteps } from './stale-readers';

/** What makes an install by kubectl end up equal to Git. Argo CD does the removing, each thing in its layer. */
export async function adoptionSteps(
  target: Target,
  { config, secrets }: { readonly config: Manifest; readonly secrets: SecretsFound },
  { mirrors, timeoutMs }: { readonly mirrors: Mirrors; readonly timeoutMs: number },
): Promise<Step[]> {
  const { plan, cluster } = target;
  const keys = plan.objects.map(({ key }) => key);
  const workloads = keys.filter((key) => podTemplatePath(parseKey(key)));
  if (!plan.release || ![...(await liveObjects(cluster, workloads)).values()].some(wasApplied)) return [];

  const adoption = new Adoption(plan);
  const applied = (await neighboursOf(cluster, [...keys, ...adoption.dropped.keys()])).filter(wasApplied);
  return [
    ...(await staleReaderSteps(target, secrets, timeoutMs)),
    ...handOverSteps(target, applied),
    ...(await leftoverSteps(target, mirrors, config, adoption, applied)),
  ];
}

/** The objects of these keys' kinds, whatever their hash suffixes. Secrets and ConfigMaps only from their namespaces. */
async function neighboursOf(cluster: Kubectl, keys: readonly string[]): Promise<Manifest[]> {
  const found: Manifest[] = [];
  for (const [kind, ids] of Map.groupBy(keys.map(parseKey), groupKindOf)) {
    const isBulky = kind === 'Secret' || kind === 'ConfigMap';
    const namespaces = isBulky ? [...new Set(ids.map(({ namespace }) => namespace))] : [undefined];
    for (const namespace of namespaces) found.push(...(await cluster.list(kind, namespace)));
  }
  return found;
}
