import { displayKey } from '../kubernetes/identity';
import { didYouMean } from '../util/errors';
import type { CheckedSet } from './shared/checked-set';
import type { Rule } from './shared/rule';

/** Undefined when a controller writes the keys, or when the object is not in the set. */
function keysOf(key: string, { index }: CheckedSet): readonly string[] | undefined {
  const sources = index.sourcesOf(key);
  return sources.every((source) => source.key === key) ? sources[0]?.facts.keys : undefined;
}

export const missingKey: Rule = {
  atSynthesis: true,
  consequence: 'A container does not start while a key that it reads is missing.',
  *find(set) {
    for (const target of set.objects) {
      for (const { to, key, slot, optional } of target.facts.references ?? []) {
        if (!key || optional) continue;
        const credential = set.credentials.get(to);
        // A Secret that the user provides may hold more keys than were declared.
        const keys = keysOf(to, set) ?? (credential?.generate && credential.keys);
        if (!keys || keys.includes(key)) continue;
        yield {
          target,
          cause: `its ${slot} reads ${key}, which ${displayKey(to)} does not have`,
          fix: `Add the key, or correct its name.${didYouMean(key, keys)}`,
        };
      }
    }
  },
};
