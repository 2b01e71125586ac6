import { mergedProject } from '../argocd/project';
import { DEFAULT_NAMESPACE } from '../kubernetes/scopes';
import { ObjectIndex } from '../ordering/object-index';
import type { UserDependency } from '../ordering/order';
import type { Model } from './model';

/** The model with every object in one layer, where the dependencies alone order them. */
export function asOneLayer(model: Model, name: string): Model {
  const projects = [...new Set(model.objects.map(({ layer }) => layer.project))];
  const layer = { name, wave: 0, namespace: DEFAULT_NAMESPACE, project: mergedProject(name, projects) };
  return {
    ...model,
    objects: model.objects.map((object) => ({ ...object, layer })),
    dependencies: [...model.dependencies, ...namespaceMakersWait(model)],
  };
}

/** A Profile reads Healthy at once, so what goes into its namespace is only safe once its controller runs. */
function namespaceMakersWait({ objects }: Model): UserDependency[] {
  const index = new ObjectIndex(objects);
  const makers = objects.filter(({ facts }) => facts.provides?.some((key) => key.startsWith('Namespace/')));
  return [...Map.groupBy(makers, ({ facts }) => index.crdOf(facts)?.component)].map(([owner, members]) => ({
    dependents: members.map(({ key }) => key),
    prerequisites: objects
      .filter(({ upstream, component, facts }) => upstream && component === owner && facts.pod)
      .map(({ key }) => key),
    reason: 'this makes its namespace',
  }));
}
