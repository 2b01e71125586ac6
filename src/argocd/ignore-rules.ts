import type { ApplicationSpecIgnoreDifferences } from '../../imports/application-argoproj.io';
import { controllerOwnedFields } from '../kubernetes/controller-fields';
import type { ObjectFacts } from '../kubernetes/facts';
import { nonEmpty } from '../util/collections';
import { aksAdditionsTo } from './aks-selectors';
import { isTooLargeForClientSideApply } from './annotations';

export type IgnoreRule = ApplicationSpecIgnoreDifferences;

/** Which annotations of a large CRD Argo CD ignores. `all` also hides changes to its wave and its CA injection. */
export type CrdAnnotationsIgnored = 'last-applied' | 'all';

const POINTERS: Readonly<Record<CrdAnnotationsIgnored, string>> = {
  'last-applied': '/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration',
  all: '/metadata/annotations',
};

/** The rule for one object, by name, if it needs one. */
export function ignoreRuleFor(
  facts: ObjectFacts,
  autoscaled: boolean,
  ignored: CrdAnnotationsIgnored,
): IgnoreRule | undefined {
  const jsonPointers = facts.crd && isTooLargeForClientSideApply(facts) ? [POINTERS[ignored]] : undefined;
  const jqPathExpressions = nonEmpty([
    ...controllerOwnedFields(facts, autoscaled),
    ...aksAdditionsTo(facts.webhooks ?? []),
  ])?.slice();
  if (!jsonPointers && !jqPathExpressions) return undefined;
  const { group, kind, namespace, name } = facts;
  return { group: group || undefined, kind, namespace, name, jsonPointers, jqPathExpressions };
}
