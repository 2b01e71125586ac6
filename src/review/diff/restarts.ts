import { groupKindOf, withoutHashSuffix } from '../../kubernetes/identity';
import { textAt, valueAt } from '../../kubernetes/manifest';
import { podReferences } from '../../kubernetes/pods';
import { sortedUnique } from '../../util/collections';
import type { InputObject } from '../input';
import { type FieldChange, latestOf, type ObjectChange, type Pair, type Restart } from './model';

const ROLLING = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps'];
const TEMPLATE = 'spec.template.';
/** An annotation that is there to change when something else does. */
const HASH = /^spec\.template\.metadata\.annotations\W.*(hash|checksum|digest|sha256)/i;

export const FOLLOWS_RENAME = 'follows the rename to';
const FOLLOWS_SETTINGS: FieldChange = { path: 'spec.template', note: 'follows its configuration' };

/** One note in place of the hashes, which tell a reviewer nothing. */
export function withoutHashes(fields: readonly FieldChange[]): FieldChange[] {
  const rest = fields.filter(({ path }) => !HASH.test(path));
  return rest.length < fields.length ? [...rest, FOLLOWS_SETTINGS] : rest;
}

/** It changes only because what the pods read does. */
export const followsConfiguration = ({ path, note }: FieldChange): boolean =>
  path.startsWith(FOLLOWS_SETTINGS.path) &&
  (note === FOLLOWS_SETTINGS.note || note?.startsWith(FOLLOWS_RENAME) === true);

/** The workloads that replace their pods, and why. */
export function restartsIn(pairs: readonly Pair[], changes: readonly ObjectChange[]): Restart[] {
  const latest = new Map(pairs.map((pair) => [latestOf(pair).key, latestOf(pair)]));
  const changed = new Set(changes.map(({ object }) => object));
  return changes.flatMap(({ object, fields }) => {
    const workload = latest.get(object)!;
    const [following, own] = [true, false].map((wanted) =>
      fields.filter((field) => `${field.path}.`.startsWith(TEMPLATE) && followsConfiguration(field) === wanted),
    );
    if (following!.length + own!.length === 0 || !rollsOut(workload)) return [];
    const read = podReferences(valueAt(workload.manifest, 'spec', 'template'), workload.id.namespace)
      .filter(({ to }) => /^(ConfigMap|Secret)\//.test(to) && changed.has(to))
      .map(({ to }) => latest.get(to)!.id)
      .map((id) => `${id.kind}/${withoutHashSuffix(id)}`);
    const sources = following!.length === 0 ? [] : read.length > 0 ? read : ['its configuration'];
    const parts = own!.map(({ path }) => (path.endsWith('].image') ? 'its image' : 'its pod template'));
    return { object, causes: sortedUnique([...sources, ...parts]) };
  });
}

function rollsOut({ id, manifest: { spec } }: InputObject): boolean {
  const isHeld = valueAt(spec, 'paused') === true || textAt(spec, 'updateStrategy', 'type') === 'OnDelete';
  return ROLLING.includes(groupKindOf(id)) && !isHeld && valueAt(spec, 'replicas') !== 0;
}
