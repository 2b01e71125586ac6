import { openFlaws } from '../dist/flaws';
import type { Rule } from './shared/rule';

export const knownFlaw: Rule = {
  consequence: 'A known flaw is open in this installation.',
  find({ plan, objects, index }) {
    const fix = 'Take a newer release or turn the component off. To accept it, waive this rule on the object.';
    return (plan ? openFlaws(plan) : []).flatMap((flaw) => {
      // The plan leaves out hash suffixes.
      const target = index.get(flaw.key) ?? objects.find(({ key }) => key.startsWith(`${flaw.key}-`));
      return target
        ? { target, severity: 'warning' as const, cause: `${flaw.what} (${flaw.source}). ${flaw.fix}`, fix }
        : [];
    });
  },
};
