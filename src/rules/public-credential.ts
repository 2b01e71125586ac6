import { isPublicCredential } from '../upstream/public-credentials';
import { sortedUnique } from '../util/collections';
import type { CheckedObject } from './shared/checked-set';
import type { Rule } from './shared/rule';
import { type SecretValue, secretValuesOf } from './shared/secret-values';

export const MOVE_OUT_OF_GIT =
  'Give it a new value in a Secret that stays out of Git: addCredential(), an ExternalSecret or a SealedSecret.';

export function isPublic({ facts }: CheckedObject, { name, value }: SecretValue): boolean {
  return isPublicCredential(facts.name, name, value);
}

export const publicCredential: Rule = {
  atSynthesis: true,
  consequence: "Anyone can look this value up in Kubeflow's own repository.",
  *find({ objects }) {
    for (const target of objects) {
      const names = secretValuesOf(target).flatMap((secret) => (isPublic(target, secret) ? secret.name : []));
      if (names.length === 0) continue;
      yield {
        target,
        cause: `it holds the published value of ${sortedUnique(names).join(', ')}`,
        fix: MOVE_OUT_OF_GIT,
      };
    }
  },
};
