import { syncAnnotations } from '../argocd/annotations';
import type { PlannedDependency, PlannedObject } from '../dist/plan';
import { isRecord, type Labels } from '../kubernetes/manifest';
import type { Patch } from '../kubernetes/patches';
import type { Dependency } from '../ordering/edges';
import type { Edge } from '../ordering/graph';
import { ObjectIndex } from '../ordering/object-index';
import { orderObjects, type WaveMode } from '../ordering/order';
import { nonEmpty, sortBy } from '../util/collections';
import type { Model, ModelObject } from './model';
import { restartPatches } from './restarts';

/** An object with all that synthesis adds to it. */
export type Scheduled = ModelObject & {
  readonly annotations: Labels;
  /** A merge patch that restarts its pods when their configuration changes. */
  readonly restart?: Record<string, unknown>;
  readonly planned: PlannedObject;
};

/** Orders the model. The result is sorted by key. */
export function schedule(model: Model, mode: WaveMode): Scheduled[] {
  const index = new ObjectIndex(model.objects);
  const { waves, dependencies } = orderObjects(index, mode, model.dependencies);
  const restarts = restartPatches(model);
  const isTelling = ({ rule, from, to }: Dependency): boolean =>
    (rule !== 'namespace' && rule !== 'crd') || index.get(from)?.layer === index.get(to)?.layer;
  const needs = Map.groupBy(dependencies.filter(isTelling), ({ from }) => from);
  // A barrier is no object, so name the object behind it that came last.
  const toPlanned = ({ to, relation, reason }: Edge): PlannedDependency => ({
    to: index.get(to) ? to : (waves.get(to)?.cause?.to ?? needs.get(to)![0]!.to),
    relation,
    reason,
  });

  return index.all.map((object) => {
    const { key, facts, layer, component, hook, upstream, origin, pin } = object;
    const { wave, cause } = waves.get(key)!;
    const patches = upstream?.patches ?? [];
    const planned: PlannedObject = {
      key,
      application: layer.name,
      component,
      build: upstream && upstream.build.name !== component ? upstream.build.name : undefined,
      wave,
      hook,
      addedBy: upstream ? undefined : origin,
      storageClass: facts.references?.find(({ slot }) => slot === 'storageClassName')?.to.split('/')[1],
      filledFrom: facts.filledFrom,
      pinned: pin !== undefined || undefined,
      cause: cause && toPlanned(cause),
      needs: nonEmpty(sortBy((needs.get(key) ?? []).map(toPlanned), ({ to }) => to)),
      patches: nonEmpty(patches.map(describePatch)),
      images: nonEmpty(object.images),
    };
    return {
      ...object,
      annotations: syncAnnotations(facts, wave, upstream !== undefined && patches.length === 0),
      restart: restarts.get(key),
      planned,
    };
  });
}

function describePatch(patch: Patch): string {
  if (patch.type === 'embedded') return `${patch.origin}: ${patch.fieldPath}`;
  const fields =
    patch.type === 'json' ? patch.operations.map(({ op, path }) => `${op} ${path}`) : fieldsOf(patch.merge);
  return `${patch.origin}: ${fields.join(', ')}`;
}

/** The paths of a merge patch, down to its first lists and values. */
function fieldsOf(value: unknown, path = ''): string[] {
  if (!isRecord(value)) return [path];
  return Object.entries(value).flatMap(([field, inner]) => fieldsOf(inner, path ? `${path}.${field}` : field));
}
