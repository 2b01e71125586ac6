import { closest, distance } from 'fastest-levenshtein';

/** A problem that the user can fix. Its message names the cause and the fix, so it needs no stack trace. */
export class UserError extends Error {
  // A getter, since Node prints an uncaught error's own fields after its stack.
  override get name(): string {
    return 'UserError';
  }
}

export function messageOf(error: unknown): string {
  return (error as Error | undefined)?.message ?? String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** A sentence that offers the nearest candidate, with a leading space; empty when none is near. */
export function didYouMean(wanted: string, candidates: Iterable<string>): string {
  const all = [...candidates];
  if (all.length === 0) return '';
  const nearest = closest(wanted, all);
  return distance(wanted, nearest) <= Math.max(2, wanted.length / 2) ? ` Did you mean ${nearest}?` : '';
}
