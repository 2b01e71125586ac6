import type { ObjectFacts } from '../kubernetes/facts';
import { CRD, groupKindOf, type ObjectId } from '../kubernetes/identity';
import type { Labels } from '../kubernetes/manifest';
import { optionsIn, SYNC_OPTIONS, SYNC_WAVE } from './sync-settings';

export const COMPARE_OPTIONS = 'argocd.argoproj.io/compare-options';
export const IGNORE_HEALTH = 'argocd.argoproj.io/ignore-healthcheck';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
/** Client-side apply stores the object as compact JSON in an annotation, and all annotations must fit in this. */
export const ANNOTATION_LIMIT = 262_144;
/** Room for the annotations that we and Argo CD add, each of which counts twice. */
const ANNOTATION_HEADROOM = 4096;

export function isTooLargeForClientSideApply({ bytes }: Pick<ObjectFacts, 'bytes'>): boolean {
  return bytes > ANNOTATION_LIMIT - ANNOTATION_HEADROOM;
}

const DATA_KINDS = [CRD, 'Namespace', 'PersistentVolume', 'PersistentVolumeClaim', 'Profile.kubeflow.org'];

/** Deleting such an object deletes data: its own, or that of everything in it or of its kind. */
export function holdsData(id: Pick<ObjectId, 'group' | 'kind'>): boolean {
  return DATA_KINDS.includes(groupKindOf(id));
}

/** What leaves Git stays in the cluster, and does not keep its Application OutOfSync. */
export const KEPT: Labels = { [SYNC_OPTIONS]: 'Prune=false,Delete=false', [COMPARE_OPTIONS]: 'IgnoreExtraneous' };

/**
 * Kinds that must not hold up the next layer. A claim that is left behind may never bind, and an autoscaler
 * is Degraded on a cluster without metrics. The workloads that they serve are still watched.
 */
const UNWATCHED_KINDS = ['PersistentVolumeClaim', 'HorizontalPodAutoscaler'];

/** The options already there, and each of `defaults` that they say nothing about. */
export function withOptions(annotations: Labels | undefined, name: string, defaults: readonly string[]): Labels {
  const own = optionsIn(annotations, name);
  const nameOf = (option: string): string | undefined => option.split('=')[0];
  const missing = defaults.filter((option) => !own.some((other) => nameOf(other) === nameOf(option)));
  return missing.length > 0 ? { [name]: [...own, ...missing].join(',') } : {};
}

/** What Argo CD must be told about an object: when to apply it, how, and never to delete data. */
export function syncAnnotations(facts: ObjectFacts, wave: number, isAsShipped: boolean): Labels {
  const kept = holdsData(facts) ? KEPT : undefined;
  return {
    [SYNC_WAVE]: String(wave),
    ...withOptions(facts.annotations, SYNC_OPTIONS, [
      ...optionsIn(kept, SYNC_OPTIONS),
      ...(isTooLargeForClientSideApply(facts) ? ['ServerSideApply=true'] : []),
      // Argo CD parses a whole OpenAPI document to validate one object. What we wrote or patched is worth that.
      ...(isAsShipped && !facts.crd ? ['Validate=false'] : []),
    ]),
    ...withOptions(facts.annotations, COMPARE_OPTIONS, optionsIn(kept, COMPARE_OPTIONS)),
    ...(UNWATCHED_KINDS.includes(facts.kind) && { [IGNORE_HEALTH]: 'true' }),
  };
}
