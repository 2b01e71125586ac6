import type { IgnoreRule } from '../../argocd/ignore-rules';
import type { ObjectId } from '../../kubernetes/identity';
import type { CheckedObject } from './checked-set';

/** Whether the Application ignores differences in a field, which is given by its steps. */
export function isIgnored({ facts, layer }: CheckedObject, steps: readonly (string | number)[]): boolean {
  return isIgnoredBy(layer.ignoreRules, facts, steps);
}

export function isIgnoredBy(
  rules: readonly IgnoreRule[],
  facts: ObjectId,
  steps: readonly (string | number)[],
): boolean {
  const fits = (wanted: string | undefined, actual: string | undefined): boolean => wanted === '*' || wanted === actual;
  return rules.some(
    (rule) =>
      fits(rule.kind, facts.kind) &&
      fits(rule.group ?? '', facts.group) &&
      (!rule.name || rule.name === facts.name) &&
      (!rule.namespace || rule.namespace === facts.namespace) &&
      (rule.jsonPointers?.some((pointer) => `/${steps.join('/')}/`.startsWith(`${pointer}/`)) ||
        // jq is not evaluated, so an expression counts when it ends in this field.
        rule.jqPathExpressions?.some((path) => path.trimEnd().endsWith(`.${steps.at(-1)}`))),
  );
}
