import { groupKindOf } from '../kubernetes/identity';
import { valueAt } from '../kubernetes/manifest';
import { isPublic } from './public-credential';
import type { CheckedObject } from './shared/checked-set';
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
      const blank = blankKeys(target);
      if (blank.length === 0) continue;
      yield {
        target,
        // Beside keys with values, a blank one may well be meant.
        severity: blank.length === target.facts.keys?.length ? errorUnlessPlain(set) : 'warning',
        cause: `it declares ${blank.join(', ')} as blank, so self-heal erases what a controller writes there`,
        fix: "Remove those keys. If the Secret's type needs them, let the controller create the Secret.",
      };
    }
  },
};

function blankKeys(target: CheckedObject): string[] {
  const { facts, manifest } = target;
  if (groupKindOf(facts) !== 'Secret') return [];
  return (facts.keys ?? []).filter(
    (name) =>
      ['stringData', 'data'].every((field) => !String(valueAt(manifest, field, name) ?? '')) &&
      !isIgnored(target, ['data', name]) &&
      !isPublic(target, { name, value: '' }),
  );
}
