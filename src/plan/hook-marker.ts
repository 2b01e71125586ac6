import { phasesIn } from '../argocd/sync-settings';
import { Scopes } from '../kubernetes/scopes';
import type { UserDependency } from '../ordering/order';
import { sortBy } from '../util/collections';
import { digest } from '../util/text';
import { addedObject, type Model, type ModelObject } from './model';

const COMPONENT = 'hook-marker';

const runsLate = ({ facts }: ModelObject): boolean =>
  phasesIn(facts.annotations).some((phase) => phase === 'Sync' || phase === 'PostSync');

/**
 * An interrupted layer starts over only if it is OutOfSync, and hooks do not count for that. So a layer with hooks
 * ends its waves with a ConfigMap that changes whenever the layer does. Otherwise it would skip the hooks still to come.
 */
export function withHookMarkers(model: Model): Model {
  const objects: ModelObject[] = [...model.objects];
  const dependencies: UserDependency[] = [...model.dependencies];
  for (const [layer, members] of Map.groupBy(model.objects, (object) => object.layer)) {
    const sorted = members.some(runsLate) ? sortBy(members, ({ key }) => key) : [];
    const hook = sorted.find(runsLate);
    if (!hook) continue;
    const content = sorted.map(({ manifest, upstream }) => manifest ?? [upstream.original, upstream.patches]);
    const manifest = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: `${layer.name}-applied`, namespace: hook.facts.namespace },
      data: { content: digest(JSON.stringify(content), 16) },
    };
    const marker = addedObject(manifest, new Scopes(), { layer, component: COMPONENT, origin: COMPONENT });
    objects.push(marker);
    dependencies.push({
      dependents: [marker.key],
      prerequisites: sorted.filter((object) => !object.hook).map(({ key }) => key),
      reason: 'it keeps the layer OutOfSync until then, so that no hook is skipped',
    });
  }
  return { ...model, objects, dependencies };
}
