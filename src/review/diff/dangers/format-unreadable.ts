import { conversionIn } from '../conversions';
import type { DangerRule } from './rule';

export const formatUnreadable: DangerRule = {
  id: 'format-unreadable',
  judge(subject, sides) {
    const conversion = conversionIn(subject, sides);
    if (conversion?.direction !== 'none') return undefined;
    return {
      change: `${conversion.change}, and keeps ${conversion.data}`,
      effect: 'The new program does not convert that data, and will not start on it.',
      fix: 'Keep the image, or take a step that it can convert. Or dump the data, and load it into a new volume.',
    };
  },
};
