import { Interception } from '../ordering/interception';
import { arrival, brokenEdges, orderProblems, type PlacedEdge } from './shared/broken-order';
import type { Rule } from './shared/rule';

export const beforeWebhook: Rule = {
  consequence: 'A webhook whose server is not up refuses what it intercepts; one that comes later never sees it.',
  find(set) {
    const interception = new Interception(set.index);
    const isRefused = ({ from, to }: PlacedEdge): boolean =>
      interception
        .of(from)
        .some(
          ({ configuration, webhook }) =>
            !webhook.failsOpen &&
            arrival(from, configuration) !== 'later' &&
            set.index.workloadsBehind(webhook.service).includes(to),
        );
    const fails = (placed: PlacedEdge): boolean => {
      const { edge, from } = placed;
      // A configuration that has to come after an object would lock its own server out.
      return from.facts.webhooks ? edge.relation === 'after' : !edge.optional || isRefused(placed);
    };
    return orderProblems(brokenEdges(set, 'webhook'), fails);
  },
};
