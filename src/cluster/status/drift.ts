import type { IgnoreRule } from '../../argocd/ignore-rules';
import type { PlannedObject } from '../../dist/plan';
import { CRD, keyOf, type ObjectId } from '../../kubernetes/identity';
import { listAt, type Manifest, textAt, valueAt } from '../../kubernetes/manifest';
import type { FieldChange } from '../../review/diff/model';
import { isIgnoredBy } from '../../rules/shared/ignored-fields';
import type { Mirrors } from '../../upstream/source';
import { sortBy } from '../../util/collections';
import { messageOf, UserError } from '../../util/errors';
import { someOf } from '../../util/wording';
import { liveObjects, plannedKey, resourceId } from '../live';
import type { Target } from '../target';
import { wantedObjects } from '../wanted';
import { differences } from './differences';
import type { Diagnosis } from './obstacle';

export interface Drift extends Diagnosis {
  readonly key: string;
}

const MOST_FIELDS = 5;
const LONGEST_VALUE = 80;

/** The first `most` objects that Argo CD has applied and still finds OutOfSync, each with the fields that differ. */
export async function driftOf(
  target: Target,
  mirrors: Mirrors,
  application: Manifest,
  planned: ReadonlyMap<string, PlannedObject>,
  most: number,
): Promise<Drift[]> {
  const suspects = outOfSync(application)
    .filter((id) => planned.has(plannedKey(id)))
    .slice(0, most);
  const live = await liveObjects(target.cluster, suspects.map(keyOf));
  const existing = suspects.filter((id) => live.has(keyOf(id))).map((id) => planned.get(plannedKey(id))!);
  const wanted = await wantedObjects(target, mirrors, existing).catch((error: unknown) => {
    if (error instanceof UserError) return error;
    throw error;
  });
  const rules = listAt(application, 'spec', 'ignoreDifferences') as IgnoreRule[];
  const compare = `argocd app diff ${application.metadata.name}`;

  return suspects.flatMap((id): Drift | [] => {
    const key = plannedKey(id);
    const object = live.get(keyOf(id));
    if (!object) {
      const next = 'Find what deletes it. With manual sync, sync the Application to bring it back.';
      return { key, cause: 'drift', why: 'Git has it, but the cluster does not', next };
    }
    const own = wanted instanceof UserError ? undefined : wanted.get(key);
    const fields = own ? differences(own, object, (steps) => isIgnoredBy(rules, id, steps)) : [];
    const writer = lastWriter(object);
    const by = writer ? `. Besides Argo CD, ${writer} wrote to it last` : '';
    if (fields.length === 0) {
      // Argo CD's view of CRDs lags for minutes after many change.
      if (key.startsWith(`${CRD}/`)) return [];
      const reason =
        wanted instanceof UserError
          ? `the fields are unknown: ${messageOf(wanted)}`
          : `no field of ${target.dist} does, so that is not the commit that Argo CD has, or a field was added`;
      return { key, cause: 'drift', why: `it differs from Git, but ${reason}${by}`, next: `See "${compare}".` };
    }
    return {
      key,
      cause: 'drift',
      why: `it differs from Git in ${someOf(fields.map(describeField), MOST_FIELDS)}${by}`,
      next: "Stop what changes it, or give it the cluster's value in your program. With manual sync, sync the Application.",
      fields: fields.map(({ path }) => path),
    };
  });
}

/** What a sync under way or about to start has yet to reach is no drift, unless that sync is self-heal's. */
function outOfSync(application: Manifest): ObjectId[] {
  const state = valueAt(application, 'status', 'operationState');
  const phase = textAt(state, 'phase');
  const operation =
    application.operation ?? (phase && phase !== 'Succeeded' ? (valueAt(state, 'operation') ?? {}) : undefined);
  if (operation && !valueAt(operation, 'sync', 'autoHealAttemptsCount')) return [];
  const [compared, applied] = [valueAt(application, 'status', 'sync'), valueAt(state, 'syncResult')].map((each) =>
    listAt(each, 'revisions').join(),
  );
  if (compared && applied && compared !== applied) return [];
  return listAt(application, 'status', 'resources')
    .filter((resource) => textAt(resource, 'status') === 'OutOfSync' && !valueAt(resource, 'requiresPruning'))
    .map(resourceId);
}

function describeField({ path, before, after }: FieldChange): string {
  if (before === after) return path;
  const show = (value: unknown): string => {
    const text = JSON.stringify(value) ?? 'nothing';
    return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
  };
  return `${path} (Git: ${show(before)}, cluster: ${show(after)})`;
}

function lastWriter({ metadata }: Manifest): string | undefined {
  const others = listAt(metadata, 'managedFields').filter(
    (entry) => textAt(entry, 'subresource') !== 'status' && !textAt(entry, 'manager')?.startsWith('argocd'),
  );
  return textAt(sortBy(others, (entry) => textAt(entry, 'time') ?? '').at(-1), 'manager');
}
