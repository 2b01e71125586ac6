import { nestAt } from '../../../kubernetes/manifest';
import { podTemplatePath } from '../../../kubernetes/pods';
import type { UserDependency } from '../../../ordering/order';
import type { Model, ModelObject } from '../../../plan/model';
import { patched } from '../../../plan/patching';
import type { Release } from '../../../upstream/release';
import type { Shipped } from '../../../upstream/shipped';
import type { PassTools, Setting } from '../../setting';
import { checkAddedComponents, nameProblems, withCurrentNames } from './names';
import { placement, settingsOf } from './placement';
import { type SchedulingProps, schedulingSchema, type WorkloadScheduling } from './props';
import { autoscalerOf, limitDisruption, ORIGIN, scaling } from './replicas';
import { possiblyRenamed, whyAlone } from './scalable';

export const scheduling: Setting<SchedulingProps, typeof schedulingSchema> = {
  schema: schedulingSchema,
  problems(given, release) {
    const props = withCurrentNames(given, release);
    return [
      ...nameProblems(props, release),
      ...workloadsOf(release).flatMap(
        (each) => autoscalingProblem(each, shippedSettings(each, props, release), release) ?? [],
      ),
    ];
  },
  changes(given, release) {
    const props = withCurrentNames(given, release);
    return [
      { type: 'check', check: (model) => checkAddedComponents(props, model, release) },
      { type: 'pass', name: 'scheduling', run: (model, tools) => withScheduling(model, props, release, tools) },
    ];
  },
};

const workloadsOf = ({ objects }: Release): Shipped[] => objects.filter(({ facts }) => facts.pod);

function shippedSettings({ facts, component }: Shipped, props: SchedulingProps, release: Release): WorkloadScheduling {
  const isVouchedFor = (): boolean =>
    props.components?.[component.name]?.workloads?.[facts.name]?.replicas !== undefined &&
    possiblyRenamed(component, release).includes(facts.name);
  return settingsOf(facts, component.name, props, !whyAlone(component, facts) || isVouchedFor());
}

/** An autoscaler measures CPU use against the request. Without one it fails, and its layer never gets Healthy. */
function autoscalingProblem(
  { key, facts, component }: Shipped,
  wanted: WorkloadScheduling,
  release: Release,
): string | undefined {
  const lacksCpu = facts.pod!.containers.some(({ name, init }) => {
    const resources = wanted.containers?.[name] ?? wanted.resources;
    return !init && resources && (resources.requests?.cpu ?? resources.limits?.cpu) === undefined;
  });
  if (!lacksCpu || !autoscalerOf(release.objects, key)) return undefined;
  return `scheduling: the resources of ${facts.name} in ${component.name} need requests.cpu, as its autoscaler goes by CPU use.`;
}

function withScheduling(model: Model, props: SchedulingProps, release: Release, tools: PassTools): Model {
  const shipped = new Map(workloadsOf(release).map((each) => [each.facts, each]));
  const changed = new Map<ModelObject, ModelObject>();
  const patch = ([object, merge]: readonly [ModelObject, Record<string, unknown>]): unknown =>
    changed.set(object, patched(changed.get(object) ?? object, { type: 'merge', merge, origin: ORIGIN }));
  const budgets: ModelObject[] = [];
  const dependencies: UserDependency[] = [];

  for (const workload of model.objects.filter(({ facts }) => facts.pod)) {
    const { facts, component, upstream, key } = workload;
    const wanted = upstream
      ? shippedSettings(shipped.get(upstream.original)!, props, release)
      : settingsOf(facts, component, props, false);
    const spec = placement(workload, wanted);
    if (Object.keys(spec).length > 0) patch([workload, nestAt([...podTemplatePath(facts)!, 'spec'], spec)]);
    if (wanted.replicas === undefined) continue;
    patch(scaling(workload, wanted.replicas, model.objects));
    if (wanted.replicas === 1 || wanted.disruptionBudget === false) continue;
    const limits = limitDisruption(workload, model.objects, tools);
    limits.patches.forEach(patch);
    budgets.push(...limits.budgets);
    // Some versions of Argo CD take a budget with too few pods for Degraded.
    dependencies.push({
      dependents: limits.budgets.map((each) => each.key),
      prerequisites: [key],
      reason: 'it counts the pods of this',
    });
  }
  return {
    ...model,
    objects: [...model.objects.map((object) => changed.get(object) ?? object), ...budgets],
    dependencies: [...model.dependencies, ...dependencies],
  };
}
