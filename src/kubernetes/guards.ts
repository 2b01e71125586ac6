import { nonEmpty } from '../util/collections';
import type { GuardFacts, Port } from './facts';
import { groupKindOf, type ObjectId } from './identity';
import { listAt, type Manifest, recordAt, textAt, valueAt } from './manifest';

export const NETWORK_POLICY = 'NetworkPolicy.networking.k8s.io';
export const MESH_POLICY = 'AuthorizationPolicy.security.istio.io';

export function guardFacts(id: ObjectId, { spec }: Manifest): GuardFacts | undefined {
  const groupKind = groupKindOf(id);
  if (groupKind === NETWORK_POLICY) return networkGuard(spec);
  return groupKind === MESH_POLICY ? meshGuard(spec) : undefined;
}

function networkGuard(spec: unknown): GuardFacts | undefined {
  const types = listAt(spec, 'policyTypes');
  if (types.length > 0 && !types.includes('Ingress')) return undefined;
  const open = listAt(spec, 'ingress')
    .filter((rule) => listAt(rule, 'from').length === 0)
    .flatMap((rule) => orAll(listAt(rule, 'ports')))
    .filter((each) => (textAt(each, 'protocol') ?? 'TCP') === 'TCP')
    .map((each) => (valueAt(each, 'port') ?? '*') as Port);
  return { pods: recordAt<never>(spec, 'podSelector') ?? {}, open: nonEmpty(open) };
}

function meshGuard(spec: unknown): GuardFacts | undefined {
  const isForWaypoint = valueAt(spec, 'targetRef') ?? valueAt(spec, 'targetRefs');
  if ((textAt(spec, 'action') ?? 'ALLOW') !== 'ALLOW' || isForWaypoint) return undefined;
  const open = listAt(spec, 'rules')
    .filter((rule) => listAt(rule, 'from').length + listAt(rule, 'when').length === 0)
    .flatMap((rule) => orAll(listAt(rule, 'to')))
    .map((each) => recordAt<unknown>(each, 'operation') ?? {})
    .filter((operation) => Object.keys(operation).every((field) => field === 'ports'))
    .flatMap((operation): readonly Port[] => nonEmpty(listAt(operation, 'ports').map(Number)) ?? ['*']);
  return { pods: recordAt<never>(spec, 'selector') ?? {}, open: nonEmpty(open) };
}

/** An empty list of conditions is one that everything meets. */
const orAll = (conditions: readonly unknown[]): readonly unknown[] => nonEmpty(conditions) ?? [{}];
