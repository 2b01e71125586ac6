import type { CheckedSet, Target } from './checked-set';

export type Severity = 'error' | 'warning';

export interface Problem {
  readonly target: Target;
  /** What is wrong with this object. It never holds a value from the input other than a name. */
  readonly cause: string;
  readonly fix: string;
  /** @default 'error' */
  readonly severity?: Severity;
}

export interface Rule {
  /**
   * Synthesis applies it too. Of the other rules, some need upstream's manifests, and the rest hold because synthesis
   * itself chooses the waves, sources, projects and ignore rules.
   */
  readonly atSynthesis?: true;
  /** What happens if nobody acts. */
  readonly consequence: string;
  find(set: CheckedSet, ruleIds: readonly string[]): Iterable<Problem>;
}

/** Plain manifests say nothing of their cluster or their Application, either of which may hold the cure. */
export function errorUnlessPlain({ plan }: CheckedSet): Severity {
  return plan ? 'error' : 'warning';
}
