export function append<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  groups.getOrInsertComputed(key, () => []).push(item);
}

/** Remembers one result for each object, as long as the other thing that it depends on stays the same. */
export function remembering<T>(): (subject: object, context: unknown, compute: () => T) => T {
  const known = new WeakMap<object, { context: unknown; result: T }>();
  return (subject, context, compute) => {
    const entry = known.get(subject);
    if (entry && entry.context === context) return entry.result;
    const result = compute();
    known.set(subject, { context, result });
    return result;
  };
}

/** Code-unit order. Unlike `localeCompare`, it is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function sortBy<T>(items: Iterable<T>, textOf: (item: T) => string): T[] {
  return [...items].sort((a, b) => compareText(textOf(a), textOf(b)));
}

export function sortedUnique(items: Iterable<string>): string[] {
  return [...new Set(items)].sort();
}

/** The list, or undefined when it is empty, so that it stays out of JSON and YAML. */
export function nonEmpty<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** The entry for a name that users choose. Plain indexing would find an inherited one for `constructor`. */
export function ownEntry<T>(table: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}
