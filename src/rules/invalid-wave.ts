import { hasInvalidWave, SYNC_WAVE } from '../argocd/sync-settings';
import type { Rule } from './shared/rule';

export const invalidWave: Rule = {
  consequence: 'Argo CD takes a wave that it cannot read for wave 0, and says nothing.',
  find: ({ applications, objects }) =>
    [...applications, ...objects]
      .filter(({ annotations }) => hasInvalidWave(annotations))
      .map((target) => ({
        target,
        cause: `its sync wave is ${JSON.stringify(target.annotations?.[SYNC_WAVE])}`,
        fix: 'Write a whole number in quotes, such as "2" or "-1".',
      })),
};
