import type { Plan } from '../dist/plan';
import { RULE_IDS, RULES } from '../rules';
import { describeFindings, runRules } from '../rules/shared/findings';
import { bareApplication, makeSet } from '../rules/shared/make-set';
import { UserError } from '../util/errors';
import type { Scheduled } from './schedule';

/** Throws if there are errors, and prints warnings. */
export function checkSynthesis(plan: Plan, scheduled: readonly Scheduled[]): void {
  const applications = new Map(plan.applications.map(({ name, wave }) => [name, bareApplication(name, name, wave)]));
  const objects = scheduled.map(({ key, facts, component, origin, manifest, hook, annotations, planned }) => ({
    key,
    facts,
    component,
    origin,
    manifest,
    hook,
    wave: planned.wave,
    layer: applications.get(planned.application)!,
    applicationOptions: [],
    annotations: { ...facts.annotations, ...annotations },
  }));
  const ids = RULE_IDS.filter((id) => RULES[id].atSynthesis);
  const findings = runRules(makeSet([...applications.values()], objects, plan), ids).filter(({ waiver }) => !waiver);
  if (findings.some(({ severity }) => severity === 'error')) {
    throw new UserError(
      `${plan.root} does not pass its checks.\n\n${describeFindings(findings)}\n` +
        "If a rule does not apply, call waive(construct, 'rule-id', 'the reason').",
    );
  }
  if (findings.length > 0) process.stderr.write(describeFindings(findings));
}
