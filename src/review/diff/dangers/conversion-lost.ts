import { extractFacts } from '../../../kubernetes/extract';
import { CRD, displayKey, groupKindOf } from '../../../kubernetes/identity';
import { textAt } from '../../../kubernetes/manifest';
import { SELECTING_WORKLOADS } from '../../../kubernetes/workloads';
import type { InputObject } from '../../input';
import type { Danger, Pair, Sides } from '../model';
import { versionsOf } from '../schemas';
import { serversOf } from '../servers';
import { isKept } from './sync-options';

const SERVERS = ['Service', ...SELECTING_WORKLOADS];

/** It is about a CRD that may not change at all. */
export function conversionLost(pairs: readonly Pair[], sides: Sides): Danger[] {
  const { before, after } = sides;
  const matters = (pair: Pair): boolean => {
    const kind = pair.before && groupKindOf(pair.before.id);
    return kind === CRD ? converterOf(pair.before!) !== undefined : !pair.after && SERVERS.includes(kind ?? '');
  };
  if (!pairs.some(matters)) return [];
  const changed = new Map(pairs.map((pair) => [pair.before?.key, pair]));
  const stays = (object: InputObject): boolean => {
    const pair = changed.get(object.key);
    return !pair || pair.after !== undefined || isKept(object, sides);
  };

  return before.all(CRD, 'Webhook').flatMap((old) => {
    const crd = changed.get(old.key)?.after ?? old;
    const [former, service] = [converterOf(old), converterOf(crd)];
    if (!former || !stays(old) || versionsOf(crd).size < 2) return [];
    const servers = service ? serversOf(service, before) : [];
    const isServed = (): boolean =>
      servers.length === 0 || serversOf(service!, after).length >= Math.min(servers.length, 2) || servers.every(stays);
    if (service ? isServed() : textAt(crd.manifest, 'spec', 'conversion', 'strategy') === 'Webhook') return [];
    return {
      id: 'conversion-lost',
      object: crd.key,
      application: crd.application,
      change: `stays in the cluster, but loses its conversion webhook ${displayKey(service ?? former)}`,
      effect:
        'Its objects can no longer be read in every version. That can stall garbage collection and the deletion of namespaces.',
      fix: 'Keep the webhook. Or delete the objects of that kind before the merge, and the CRD after it.',
    };
  });
}

const converterOf = ({ id, manifest }: InputObject): string | undefined =>
  textAt(manifest, 'spec', 'conversion', 'strategy') === 'Webhook'
    ? extractFacts(id, manifest).crd?.conversionService
    : undefined;
