import { WAIVER_PREFIX } from '../../kubernetes/facts';
import { displayKey } from '../../kubernetes/identity';
import { textAt } from '../../kubernetes/manifest';
import { Budget } from '../../kubernetes/yaml/limits';
import { sortBy } from '../../util/collections';
import type { CheckedSet } from './checked-set';
import { RULE_IDS, type RuleId, RULES } from '../index';
import type { Problem, Severity } from './rule';

export interface Finding {
  readonly rule: RuleId;
  readonly severity: Severity;
  readonly object: string;
  /** Its file, or its construct. */
  readonly origin: string;
  readonly cause: string;
  readonly consequence: string;
  readonly fix: string;
  /** The reason that its waiver gives. */
  readonly waiver?: string;
}

/** Errors first, then by rule and object. Waived findings are among them. */
export function runRules(set: CheckedSet, ids: readonly RuleId[] = RULE_IDS): Finding[] {
  const budget = new Budget('The input');
  function* problemsBy(id: RuleId): Generator<Problem> {
    for (const problem of RULES[id].find(set, RULE_IDS)) {
      budget.spend('findings', 1);
      yield problem;
    }
  }
  const findings = ids.flatMap((id) =>
    sortBy(problemsBy(id), ({ target, cause }) => `${target.key} ${cause}`).map(
      ({ target, cause, fix, severity = 'error' }) => ({
        rule: id,
        severity,
        object: displayKey(target.key),
        origin: target.origin,
        cause,
        consequence: RULES[id].consequence,
        fix,
        waiver: textAt(target.annotations, WAIVER_PREFIX + id)?.trim() || undefined,
      }),
    ),
  );
  return sortBy(findings, ({ severity }) => severity);
}

/** One paragraph for the findings that share a rule and a fix. */
export function describeFindings(findings: readonly Finding[]): string {
  const groups = Map.groupBy(findings, ({ severity, rule, fix }) => `${severity} ${rule} ${fix}`);
  const paragraphs = [...groups.values()].map((group) => {
    const { severity, rule, consequence, fix } = group[0]!;
    const lines = group.map(({ object, cause, origin }) => `  ${object}: ${cause} (${origin})\n`);
    return `${severity} ${rule}: ${consequence}\n${lines.join('')}  Fix: ${fix}\n`;
  });
  return paragraphs.join('\n');
}
