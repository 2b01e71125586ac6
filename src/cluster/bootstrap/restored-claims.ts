import { LAST_APPLIED } from '../../argocd/annotations';
import { claimSource } from '../../kubernetes/claim-source';
import { displayKey, parseKey } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import { liveObjects } from '../live';
import type { Target } from '../target';
import type { Step } from './step';

const CLAIM = 'PersistentVolumeClaim';

/**
 * Argo CD removes what the last-applied annotation has and Git lacks, and Kubernetes lets no claim lose its source. So
 * one that `kubectl apply` made from a snapshot would fail every sync of its layer.
 */
export async function restoredClaimSteps({ plan, cluster }: Target): Promise<Step[]> {
  const startEmpty = plan.objects.filter(({ key, filledFrom }) => parseKey(key).kind === CLAIM && !filledFrom);
  const live = await liveObjects(
    cluster,
    startEmpty.map(({ key }) => key),
  );
  return [...live].flatMap(([key, claim]) => {
    const source = claimSource(lastApplied(claim));
    if (!source) return [];
    return {
      description: `let Argo CD take over ${displayKey(key)}, which comes from ${source}`,
      apply: () => cluster.mergePatch(CLAIM, claim.metadata, { metadata: { annotations: { [LAST_APPLIED]: null } } }),
    };
  });
}

function lastApplied({ metadata }: Manifest): unknown {
  try {
    return JSON.parse(metadata.annotations?.[LAST_APPLIED] ?? '');
  } catch {
    return undefined;
  }
}
