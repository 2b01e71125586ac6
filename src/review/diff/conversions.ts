import { displayKey } from '../../kubernetes/identity';
import { splitImage, tagOf } from '../../kubernetes/image-names';
import { listAt, textAt } from '../../kubernetes/manifest';
import { DATA_FORMATS } from '../../upstream/data-formats';
import { versionIn } from '../../util/versions';
import type { InputObject } from '../input';
import type { Pair } from './model';

export interface Conversion {
  readonly data: string;
  readonly change: string;
  readonly isBackwards: boolean;
}

/** A workload's move to a version with another data format. */
export function conversionIn({ before, after }: Pair): Conversion | undefined {
  for (const { image, data } of DATA_FORMATS) {
    const tagIn = (object: InputObject | undefined): string =>
      listAt(object?.manifest, 'spec', 'template', 'spec', 'containers')
        .map((container) => textAt(container, 'image') ?? '')
        .filter((each) => image.test(splitImage(each)[0]))
        .map(tagOf)[0] ?? '';
    const [from, to] = [tagIn(before), tagIn(after)];
    const [old, current] = [versionIn(from), versionIn(to)];
    const step = old && current && (current.major - old.major || current.minor - old.minor);
    if (step) return { data, change: `goes from ${from} to ${to}`, isBackwards: step < 0 };
  }
  return undefined;
}

export function backupSteps(pairs: readonly Pair[]): string[] {
  return pairs.flatMap((pair) => {
    const conversion = conversionIn(pair);
    if (!conversion || conversion.isBackwards) return [];
    return `Before the merge, back up ${conversion.data}. ${displayKey(pair.after!.key)} ${conversion.change} and converts it, which a revert cannot undo.`;
  });
}
