import type { Plan } from '../dist/plan';
import type { Manifest } from '../kubernetes/manifest';
import { RULE_IDS, RULES } from '../rules';
import { describeFindings, runRules } from '../rules/shared/findings';
import { bareApplication, makeSet, writtenApplication } from '../rules/shared/make-set';
import { UserError } from '../util/errors';
import type { Scheduled } from './schedule';

/** Throws if there are errors, and prints warnings. */
export function checkSynthesis(plan: Plan, scheduled: readonly Scheduled[], written: readonly Manifest[]): void {
  const byName = new Map(written.map((each) => [each.metadata.name, writtenApplication(each, each.metadata.name)]));
  const applications = new Map(
    plan.applications.map(({ name, wave }) => [name, { ...(byName.get(name) ?? bareApplication(name, name)), wave }]),
  );
  const objects = scheduled.map(
    ({ key, facts, component, author, origin, manifest, upstream, hook, annotations, planned }) => ({
      key,
      facts,
      component,
      author,
      origin,
      manifest,
      patches: upstream?.patches,
      hook,
      wave: planned.wave,
      layer: applications.get(planned.application)!,
      applicationOptions: [],
      annotations: { ...facts.annotations, ...annotations },
    }),
  );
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
