import type { Model } from '../../../plan/model';
import { componentsOf } from '../../../upstream/components';
import { withCurrentKeys } from '../../../upstream/former-names';
import type { Release } from '../../../upstream/release';
import { didYouMean, UserError } from '../../../util/errors';
import type { SchedulingProps } from './props';
import { possiblyRenamed, whyAlone } from './scalable';

const missing = (path: string, name: string, what: string, all: readonly string[]): string =>
  `${path}: there is no such ${what}.${didYouMean(name, all) || ` There are: ${[...new Set(all)].join(', ') || 'none'}.`}`;

/** `scheduling` with workloads and containers as this release spells them. */
export function withCurrentNames(scheduling: SchedulingProps, { table, selection }: Release): SchedulingProps {
  const components = Object.entries(scheduling.components ?? {}).map(([component, own]) => {
    const shipped = selection.chosen.find(({ name }) => name === component)?.objects.filter(({ pod }) => pod) ?? [];
    const namesOf = (items: readonly { readonly name: string }[] = []): string[] => items.map(({ name }) => name);
    const workloads = Object.entries(withCurrentKeys(table, own.workloads ?? {}, namesOf(shipped))).map(
      ([name, each]) => {
        const names = namesOf(shipped.find((workload) => workload.name === name)?.pod!.containers);
        return [name, { ...each, containers: each.containers && withCurrentKeys(table, each.containers, names) }];
      },
    );
    return [component, { ...own, workloads: own.workloads && Object.fromEntries(workloads) }];
  });
  return { ...scheduling, components: Object.fromEntries(components) };
}

/** What is wrong with the names and replicas in `scheduling`, for this release, whichever components are on. */
export function* nameProblems(scheduling: SchedulingProps, release: Release): Iterable<string> {
  const components = componentsOf(release.catalog);
  for (const [component, own] of Object.entries(scheduling.components ?? {})) {
    const path = `scheduling.components.${component}`;
    const variants = components.filter(({ name }) => name === component);
    // It may be one that the program adds later.
    if (variants.length === 0) continue;
    const workloads = variants.flatMap(({ objects }) => objects.filter(({ pod }) => pod));
    const renamed = possiblyRenamed(variants[0]!, release);
    const reasons = workloads.map((workload) =>
      renamed.includes(workload.name) ? undefined : whyAlone(variants[0]!, workload),
    );
    if ((own.replicas ?? 1) > 1 && reasons.every(Boolean))
      yield `${path}.replicas: use 1, as ${reasons[0] ?? 'it has no pods'}.`;
    for (const [name, { replicas, containers = {} }] of Object.entries(own.workloads ?? {})) {
      const at = `${path}.workloads.${name}`;
      const index = workloads.findIndex((each) => each.name === name);
      const workload = workloads[index];
      if (!workload) {
        yield missing(
          at,
          name,
          'workload',
          workloads.map((each) => each.name),
        );
        continue;
      }
      if (reasons[index] && replicas !== undefined && (replicas > 1 || workload.kind === 'DaemonSet'))
        yield `${at}.replicas: leave it out, as ${reasons[index]}.`;
      const names = workload.pod!.containers.map((each) => each.name);
      for (const container of Object.keys(containers).filter((each) => !names.includes(each)))
        yield missing(`${at}.containers.${container}`, container, 'container', names);
    }
  }

  for (const component of release.selection.enabled) {
    const own = scheduling.components?.[component.name];
    if ((own?.replicas ?? scheduling.replicas ?? 1) === 1) continue;
    for (const name of possiblyRenamed(component, release).filter(
      (each) => own?.workloads?.[each]?.replicas === undefined,
    ))
      yield `scheduling.components.${component.name}.workloads.${name}.replicas: give it, as it is not known whether this workload of the fork can run twice.`;
  }
}

/** An entry for a component that the release does not have must be for one that the program adds. */
export function checkAddedComponents(scheduling: SchedulingProps, { objects }: Model, release: Release): void {
  const shipped = componentsOf(release.catalog).map(({ name }) => name);
  const added = [
    ...new Set(objects.filter(({ manifest, facts }) => manifest && facts.pod).map(({ component }) => component)),
  ];
  const problems = Object.entries(scheduling.components ?? {})
    .filter(([name]) => !shipped.includes(name))
    .flatMap(([name, own]) => {
      const path = `scheduling.components.${name}`;
      if (!added.includes(name)) return missing(path, name, 'component', [...shipped, ...added]);
      const fields = (['replicas', 'resources', 'workloads', 'disruptionBudget'] as const).filter(
        (field) => own[field] !== undefined,
      );
      return fields.map((field) => `${path}.${field}: this component is yours, so set that on its objects.`);
    });
  if (problems.length > 0) throw new UserError(problems.join('\n'));
}
