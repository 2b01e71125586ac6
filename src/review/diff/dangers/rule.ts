import { groupKindOf } from '../../../kubernetes/identity';
import { recordAt, valueAt } from '../../../kubernetes/manifest';
import { sortedUnique } from '../../../util/collections';
import type { InputObject } from '../../input';
import { canonical } from '../canonical';
import type { Danger, Sides } from '../model';
import { asStored } from '../stored';

export type Verdict = Pick<Danger, 'change' | 'effect' | 'fix' | 'code'>;

/** An object that was there before. */
export interface Subject {
  readonly before: InputObject;
  /** Absent if it is removed. */
  readonly after?: InputObject;
}

export type Update = Required<Subject>;

export interface DangerRule {
  readonly id: string;
  judge(subject: Subject, sides: Sides): Verdict | undefined;
}

export const REFUSED = 'The API server refuses that, so the sync fails.';

const stored = (object: InputObject): InputObject => ({ ...object, manifest: asStored(object.manifest) });

/** A rule on objects of these kinds that keep their name. It sees them as the API server compares them. */
export function updateRule(
  id: string,
  kinds: readonly string[],
  judge: (update: Update, sides: Sides, written: Update) => Verdict | undefined,
): DangerRule {
  return {
    id,
    judge: ({ before, after }, sides) =>
      before.key === after?.key && kinds.includes(groupKindOf(after.id))
        ? judge({ before: stored(before), after: stored(after) }, sides, { before, after })
        : undefined,
  };
}

/** The value at a dotted path in both versions. */
export function valuesAt({ before, after }: Update, path: string): [before: unknown, after: unknown] {
  return [valueAt(before.manifest, ...path.split('.')), valueAt(after.manifest, ...path.split('.'))];
}

/** To the API server, a list in another order is another value. */
export const differ = (a: unknown, b: unknown): boolean =>
  canonical(a, '', () => false) !== canonical(b, '', () => false);

/** Which of these dotted paths change. */
export function changedAmong(update: Update, paths: readonly string[]): string[] {
  return paths.filter((path) => differ(...valuesAt(update, path)));
}

/** The fields of the map at `path` that change, apart from those that may. */
export function changedIn(update: Update, path: string, mutable: readonly string[]): string[] {
  const fields = sortedUnique(valuesAt(update, path).flatMap((map) => Object.keys(recordAt(map) ?? {})));
  return changedAmong(
    update,
    fields.filter((field) => !mutable.includes(field)).map((field) => `${path}.${field}`),
  );
}

export const describeFields = (paths: readonly string[]): string =>
  `${paths.join(' and ')} ${paths.length === 1 ? 'changes' : 'change'}`;
