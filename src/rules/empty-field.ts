import { valueAt } from '../kubernetes/manifest';
import { errorUnlessPlain, type Rule } from './shared/rule';
import { isIgnored } from './shared/ignored-fields';

export const emptyField: Rule = {
  consequence: 'The cluster fills or drops this field, so the Application stays OutOfSync.',
  *find(set) {
    for (const target of set.objects) {
      for (const steps of (target.facts.omit ?? []).map((pointer) => pointer.split('/').slice(1))) {
        const isPlaceholder = steps.at(-1) === 'caBundle' && valueAt(target.manifest, ...steps) !== '';
        if (isPlaceholder || isIgnored(target, steps)) continue;
        yield {
          target,
          severity: errorUnlessPlain(set),
          cause: `it declares ${steps.join('.')}, which says nothing`,
          fix: 'Remove the field.',
        };
      }
    }
  },
};
