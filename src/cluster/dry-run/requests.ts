import { isRecreated, phasesIn, syncOption } from '../../argocd/sync-settings';
import type { Manifest } from '../../kubernetes/manifest';
import { isNameless } from '../../kubernetes/read-manifests';
import type { CheckedObject } from '../../rules/shared/checked-set';

/** A dry run cannot make a namespace, so what goes into a new one is tried in this one, which every cluster has. */
const STAND_IN = 'default';

export const VERBS = {
  apply: ['apply'],
  'apply server-side': ['apply', '--server-side', '--force-conflicts', '--field-manager=argocd-controller'],
  create: ['create'],
} as const;

/** One object, as it is put to the API server. */
export interface Request {
  readonly target: CheckedObject;
  readonly verb: keyof typeof VERBS;
  readonly manifest: Manifest;
  readonly inStandIn: boolean;
}

/** As Argo CD would write it. It makes hooks anew, and so a binding whose role changes. */
function verbFor(target: CheckedObject): Request['verb'] {
  const { facts, manifest, annotations } = target;
  const isMadeAnew = isNameless(manifest) || phasesIn(annotations).length > 0 || isRecreated(target);
  if (isMadeAnew || facts.group === 'rbac.authorization.k8s.io') return 'create';
  const keepsNoCopy = ['ServerSideApply', 'Replace'].some((option) => syncOption(target, option) === 'true');
  return keepsNoCopy ? 'apply server-side' : 'apply';
}

export function requestFor(target: CheckedObject, inStandIn: boolean): Request {
  const written = target.manifest!;
  const name = isNameless(written) ? undefined : written.metadata.name;
  const metadata = { ...written.metadata, name, namespace: inStandIn ? STAND_IN : target.facts.namespace };
  return {
    target,
    verb: inStandIn ? 'create' : verbFor(target),
    manifest: { ...written, metadata } as Manifest,
    inStandIn,
  };
}

/** Admission looks these up for a Pod, and would stop at one that the same change brings. */
export function withoutLookups(request: Request): Request {
  const none = {
    serviceAccount: undefined,
    serviceAccountName: undefined,
    priorityClassName: undefined,
    runtimeClassName: undefined,
  };
  const { manifest } = request;
  return { ...request, manifest: { ...manifest, spec: { ...(manifest.spec as object), ...none } } };
}
