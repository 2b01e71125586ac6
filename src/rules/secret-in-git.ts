import { sortedUnique } from '../util/collections';
import type { Rule } from './shared/rule';
import { secretValuesOf } from './shared/secret-values';
import { isPublic, MOVE_OUT_OF_GIT } from './public-credential';

export const secretInGit: Rule = {
  atSynthesis: true,
  consequence: 'Everyone who can read the repository, or its history, has this value.',
  *find({ objects }) {
    for (const target of objects) {
      const held = secretValuesOf(target).filter((secret) => secret.value !== '' && !isPublic(target, secret));
      if (held.length === 0) continue;
      yield {
        target,
        cause: `it holds the value of ${sortedUnique(held.map(({ name }) => name)).join(', ')}`,
        fix: MOVE_OUT_OF_GIT,
      };
    }
  },
};
