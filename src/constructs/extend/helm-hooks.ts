import { HELM_HOOK, HOOK, optionsIn, phasesIn, waveIn } from '../../argocd/sync-settings';
import { declaredId } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import { podTemplatePath } from '../../kubernetes/pods';

// Argo CD would run Helm's hooks before or after the whole layer, so even before their own namespace exists.
// Here they become hooks of the sync itself, ordered against the objects that they came with.

/** Its place around the ordinary objects, which are step 0. Within a step, lower weights go first. */
export interface HelmStep {
  readonly step: -1 | 0 | 1;
  readonly weight: number;
}

/** Undefined for a test, rollback or deletion hook, none of which is part of an install. */
export function helmStepOf({ metadata: { annotations } }: Manifest): HelmStep | undefined {
  const events = optionsIn(annotations, HELM_HOOK).filter((event) => event !== 'crd-install');
  if (events.length === 0 || annotations?.[HOOK]) return { step: 0, weight: 0 };
  const phases = phasesIn(annotations);
  if (!phases.includes('PreSync') && !phases.includes('PostSync')) return undefined;
  return { step: phases.includes('PreSync') ? -1 : 1, weight: waveIn(annotations) ?? 0 };
}

/** Jobs and Pods run again at each sync. What they run with, such as a ServiceAccount, simply stays. */
export function withoutHelmHook(manifest: Manifest, { step }: HelmStep): Manifest {
  const { annotations } = manifest.metadata;
  if (!annotations?.[HELM_HOOK]) return manifest;
  const kept = Object.entries(annotations).filter(([name]) => !name.startsWith(HELM_HOOK));
  if (step !== 0 && runsOnce(manifest)) kept.push([HOOK, 'Sync']);
  return { ...manifest, metadata: { ...manifest.metadata, annotations: Object.fromEntries(kept) } };
}

export function runsOnce({ kind }: Manifest): boolean {
  return kind === 'Job' || kind === 'Pod';
}

export function isWorkload(manifest: Manifest): boolean {
  return podTemplatePath(declaredId(manifest)) !== undefined;
}
