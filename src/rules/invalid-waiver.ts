import { WAIVER_PREFIX } from '../kubernetes/facts';
import { textAt } from '../kubernetes/manifest';
import { didYouMean } from '../util/errors';
import type { Rule } from './shared/rule';

export const invalidWaiver: Rule = {
  atSynthesis: true,
  consequence: 'The waiver has no effect.',
  *find({ applications, objects }, ruleIds) {
    for (const target of [...applications, ...objects]) {
      for (const name of Object.keys(target.annotations ?? {}).filter((each) => each.startsWith(WAIVER_PREFIX))) {
        const id = name.slice(WAIVER_PREFIX.length);
        if (!ruleIds.includes(id)) {
          yield { target, cause: `there is no rule ${id}`, fix: `Name a rule by its id.${didYouMean(id, ruleIds)}` };
        } else if (!textAt(target.annotations, name)?.trim()) {
          yield { target, cause: `${name} gives no reason`, fix: 'Make its value say why the rule does not apply.' };
        }
      }
    }
  },
};
