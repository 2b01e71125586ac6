import type { Rule } from './shared/rule';

export const unservedVersion: Rule = {
  atSynthesis: true,
  consequence: 'The API server has no endpoint for a version that the CRD does not serve.',
  *find({ objects, index }) {
    for (const target of objects) {
      const { group, version } = target.facts;
      const crd = index.crdOf(target.facts)?.facts;
      if (!crd?.crd || crd.crd.served.includes(version)) continue;
      const served = crd.crd.served.map((each) => `${group}/${each}`);
      yield {
        target,
        cause: `the CRD ${crd.name} does not serve ${version}`,
        fix: served.length > 0 ? `Use apiVersion ${served.join(' or ')}.` : 'Set served: true on a version of the CRD.',
      };
    }
  },
};
