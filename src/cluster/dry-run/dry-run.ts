import { isDeepStrictEqual } from 'node:util';
import { syncOption } from '../../argocd/sync-settings';
import { groupKindOf } from '../../kubernetes/identity';
import { listAt, valueAt } from '../../kubernetes/manifest';
import type { CheckedObject, CheckedSet, ClusterAnswers } from '../../rules/shared/checked-set';
import { sortedUnique } from '../../util/collections';
import type { Kubectl } from '../kubectl';
import { type Request, requestFor, withoutLookups } from './requests';
import { refusalsOf } from './send';

const CRDS = 'customresourcedefinitions.apiextensions.k8s.io';
const FAILED_LOOKUP = /serviceaccount ".*" not found|no PriorityClass with name|RuntimeClass ".*" not found/;

/** Puts each object to the API server in a dry run, allowing for what the same change brings. */
export async function dryRun(kubectl: Kubectl, set: CheckedSet): Promise<ClusterAnswers> {
  const { objects, index, plan } = set;
  const [liveNamespaces, liveCrds] = await Promise.all([kubectl.list('namespaces'), kubectl.names(CRDS)]);
  const namespaces = new Map(liveNamespaces.map(({ metadata }) => [metadata.name, metadata.labels ?? {}]));
  // A platform's charts and folders may bring any namespace or CRD.
  const hasUnseen = plan?.applications.some(({ platform, sources }) => platform && sources.length === 0) ?? false;
  const inNewNamespace = (object: CheckedObject): boolean => {
    const { namespace } = object.facts;
    if (!namespace || namespaces.has(namespace)) return false;
    return (
      hasUnseen ||
      index.sourcesOf(`Namespace/${namespace}`).length > 0 ||
      syncOption(object, 'CreateNamespace') === 'true'
    );
  };
  const crdNameOf = ({ facts }: CheckedObject): string | undefined => index.crdOf(facts)?.facts.name;
  const unasked = new Set(objects.filter((object) => crdNameOf(object) && !liveCrds.includes(crdNameOf(object)!)));

  const requests = objects.filter((each) => !unasked.has(each)).map((each) => requestFor(each, inNewNamespace(each)));
  const reasons = await refusalsOf(kubectl, requests);
  const stopped = [...reasons].flatMap(([request, reason]) =>
    groupKindOf(request.target.facts) === 'Pod' && FAILED_LOOKUP.test(reason) && bringsLookups(request, set)
      ? request
      : [],
  );
  for (const request of stopped) reasons.delete(request);
  for (const [request, reason] of await refusalsOf(kubectl, stopped.map(withoutLookups))) reasons.set(request, reason);

  // Only the last step of a write finds that the name is taken, and the stand-in's Pod Security level is not theirs.
  const refused = [...reasons].filter(
    ([{ verb, inStandIn }, reason]) =>
      !(verb === 'create' && reason.endsWith('already exists')) &&
      !(inStandIn && reason.includes('violates PodSecurity')),
  );
  const changedCrds = await changedAmong(
    kubectl,
    sortedUnique(refused.flatMap(([{ target }]) => crdNameOf(target) ?? [])),
    set,
  );
  const refusals = new Map<CheckedObject, string>();
  for (const [{ target }, reason] of refused) {
    const awaitsCrd = changedCrds.includes(crdNameOf(target)!) || (hasUnseen && reason.includes('no matches for kind'));
    if (awaitsCrd) unasked.add(target);
    else refusals.set(target, withoutValues(reason));
  }
  return { namespaces, refusals, unasked: [...unasked] };
}

function bringsLookups({ target, inStandIn }: Request, { objects, index }: CheckedSet): boolean {
  const runtimeClass = valueAt(target.manifest, 'spec', 'runtimeClassName');
  return (
    inStandIn ||
    objects.some(({ facts }) => facts.kind === 'RuntimeClass' && facts.name === runtimeClass) ||
    (target.facts.references ?? []).some(
      ({ to, slot }) => /^(serviceAccount|priorityClassName)$/.test(slot) && index.sourcesOf(to).length > 0,
    )
  );
}

/** Those of the CRDs whose schemas the set changes, so that the cluster's verdict is by the old ones. */
async function changedAmong(kubectl: Kubectl, names: readonly string[], { index }: CheckedSet): Promise<string[]> {
  const schemasOf = (crd: unknown): unknown =>
    listAt(crd, 'spec', 'versions').map((version) =>
      ['name', 'served', 'schema'].map((field) => valueAt(version, field)),
    );
  const wanted = new Map(
    index.all.filter(({ facts }) => facts.crd).map(({ facts, manifest }) => [facts.name, manifest]),
  );
  return (await kubectl.get(CRDS, names))
    .filter((live) => !isDeepStrictEqual(schemasOf(live), schemasOf(wanted.get(live.metadata.name))))
    .map(({ metadata }) => metadata.name);
}

/** The API server quotes the value that it refuses, which may be a secret or a whole pod template. */
export function withoutValues(reason: string): string {
  return reason.replace(
    /((?:Invalid|Unsupported|Duplicate) value): (?:"(?:[^"\\]|\\.)*"|[^\s:"]*[{[].*[}\]](?=: |$))/g,
    '$1',
  );
}
