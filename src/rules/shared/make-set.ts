import type { Plan } from '../../dist/plan';
import { makeKey } from '../../kubernetes/identity';
import { listAt, type Manifest, textAt } from '../../kubernetes/manifest';
import { ObjectIndex } from '../../ordering/object-index';
import type { CheckedApplication, CheckedObject, CheckedSet } from './checked-set';

/** `plan` is absent for plain manifests. */
export function makeSet(
  applications: readonly CheckedApplication[],
  objects: readonly CheckedObject[],
  plan: Plan | undefined,
): CheckedSet {
  return {
    plan,
    applications,
    objects,
    index: new ObjectIndex(new Map(objects.map((object) => [object.key, object])).values()),
    credentials: new Map(plan?.credentials.map((secret) => [makeKey('Secret', secret.namespace, secret.name), secret])),
    shared: new Map(),
  };
}

/** An Application of which nothing is known but its name. */
export function bareApplication(name: string, origin: string, wave = 0): CheckedApplication {
  return { key: `Application/${name}`, name, origin, wave, syncOptions: [], ignoreRules: [], directories: [] };
}

/** An Application as its manifest gives it. Its waivers may also be in `spec.info`, which a metadata file can set. */
export function writtenApplication({ metadata, spec }: Manifest, origin: string): CheckedApplication {
  const info = listAt(spec, 'info').map((entry) => [textAt(entry, 'name'), textAt(entry, 'value')]);
  const annotations = { ...Object.fromEntries(info), ...metadata.annotations };
  return { ...bareApplication(metadata.name, origin), annotations, spec };
}

/** Several rules share one result for each set. */
export function oncePerSet<T>(compute: (set: CheckedSet) => T): (set: CheckedSet) => T {
  return (set) => {
    if (!set.shared.has(compute)) set.shared.set(compute, compute(set));
    return set.shared.get(compute) as T;
  };
}
