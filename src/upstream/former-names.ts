import type { ObjectFacts } from '../kubernetes/facts';
import { isRecord, listAt, valueAt } from '../kubernetes/manifest';
import { podTemplatePath } from '../kubernetes/pods';
import type { ReleaseTable } from './releases/table';

/** `name` as this release spells it, if that is among `names` and `name` itself is not. */
export function currentName({ renamed = {} }: ReleaseTable, name: string, names: Pick<Set<string>, 'has'>): string {
  if (names.has(name)) return name;
  const spellings = Object.entries(renamed).map(([former, current]) =>
    name.startsWith(former) ? current + name.slice(former.length) : name,
  );
  return spellings.find((each) => names.has(each)) ?? name;
}

export function withCurrentKeys<T>(
  table: ReleaseTable,
  byName: Readonly<Record<string, T>>,
  names: readonly string[],
): Record<string, T> {
  const known = new Set(names);
  const keyFor = (name: string): string => {
    const current = currentName(table, name, known);
    // With both spellings given, the former is reported as unknown, and not lost.
    return Object.hasOwn(byName, current) ? name : current;
  };
  return Object.fromEntries(Object.entries(byName).map(([name, value]) => [keyFor(name), value]));
}

/** A merge patch whose containers have the names that they have in this release. */
export function withCurrentContainers<T>(table: ReleaseTable, facts: ObjectFacts, merge: T): T {
  const path = facts.pod && [...podTemplatePath(facts)!, 'spec', 'containers'];
  if (!path || !Array.isArray(valueAt(merge, ...path))) return merge;
  const names = new Set(facts.pod!.containers.map(({ name }) => name));
  const containers = listAt(merge, ...path).map((each) =>
    isRecord(each) && typeof each.name === 'string' ? { ...each, name: currentName(table, each.name, names) } : each,
  );
  return path.reduceRight<unknown>(
    (inner, step, depth) => ({ ...(valueAt(merge, ...path.slice(0, depth)) as object), [step]: inner }),
    containers,
  ) as T;
}
