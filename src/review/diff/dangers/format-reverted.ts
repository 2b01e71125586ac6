import { conversionIn } from '../conversions';
import type { DangerRule } from './rule';

export const formatReverted: DangerRule = {
  id: 'format-reverted',
  judge(subject, sides) {
    const conversion = conversionIn(subject, sides);
    if (conversion?.direction !== 'backwards') return undefined;
    return {
      change: `${conversion.change}, but has converted ${conversion.data}`,
      effect: 'The older version may not read its data.',
      fix: 'Keep the newer version, or restore a backup from before it ran.',
    };
  },
};
