import { apiVersionOf } from '../kubernetes/facts';
import { groupOf } from '../kubernetes/identity';
import { didYouMean } from '../util/errors';
import type { Rule } from './shared/rule';
import { BUILT_IN } from '../kubernetes/schema/built-in';

const SERVED = Object.keys(BUILT_IN.kinds).map((name) => {
  const cut = name.lastIndexOf('/');
  return { apiVersion: name.slice(0, cut), kind: name.slice(cut + 1) };
});
const GROUPS = new Set(SERVED.map(({ apiVersion }) => groupOf(apiVersion)));

export const unknownKind: Rule = {
  consequence: `Kubernetes ${BUILT_IN.version} does not serve this kind in this version.`,
  *find({ objects, index }) {
    for (const target of objects) {
      const { facts } = target;
      const name = `${apiVersionOf(facts)}/${facts.kind}`;
      // The group of a CRD has a dot.
      const isCustom = index.crdOf(facts) || (facts.group.includes('.') && !GROUPS.has(facts.group));
      if (isCustom || BUILT_IN.kinds[name]) continue;
      const versions = SERVED.filter(({ kind }) => kind === facts.kind).map(({ apiVersion }) => apiVersion);
      yield {
        target,
        cause: `there is no ${facts.kind} in ${apiVersionOf(facts)}`,
        fix:
          versions.length > 0
            ? `Use apiVersion ${versions.join(' or ')}.`
            : `Correct its kind and apiVersion.${didYouMean(
                facts.kind,
                SERVED.map(({ kind }) => kind),
              )}`,
      };
    }
  },
};
