import { isNameless } from '../kubernetes/read-manifests';
import type { Rule } from './shared/rule';

export const duplicateObject: Rule = {
  consequence: 'Within an Application the last copy wins, whatever the waves say. Two Applications fight over it.',
  *find({ objects }) {
    const named = objects.filter(({ manifest }) => !isNameless(manifest));
    for (const [first, ...others] of Map.groupBy(named, ({ key }) => key).values()) {
      for (const target of others) {
        yield {
          target,
          cause: `it is already defined in ${first!.origin}`,
          fix: 'Keep one copy, or rename the other.',
        };
      }
    }
  },
};
