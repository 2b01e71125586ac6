import { posix } from 'node:path';
import { displayKey } from '../../kubernetes/identity';
import { qualifiedImage, splitImage, tagOf } from '../../kubernetes/image-names';
import { listAt, textAt, valueAt } from '../../kubernetes/manifest';
import { podTemplatePath } from '../../kubernetes/pods';
import { DATA_FORMATS, type DataFormat } from '../../upstream/data-formats';
import type { InputObject } from '../input';
import type { Pair, Side, Sides } from './model';

export interface Conversion {
  readonly data: string;
  readonly change: string;
  /** `none` is for a program that cannot read the data at all. */
  readonly direction: 'forwards' | 'backwards' | 'none';
}

interface Program {
  readonly container: string | undefined;
  readonly image: string;
  readonly format: DataFormat | undefined;
  /** The claims and folders that it mounts, which outlast a pod. */
  readonly stores: readonly string[];
}

interface Successor {
  readonly old: Program;
  readonly current: Program;
  readonly format: DataFormat;
  readonly keepsData: boolean;
}

/** The containers of a changed workload that run a program with a known format. */
function successorsIn({ before, after }: Pair, sides: Sides): Successor[] {
  const olds = programsOf(before, sides.before);
  return programsOf(after, sides.after).flatMap((current) => {
    const old =
      olds.find(({ container }) => container === current.container) ??
      olds.find(({ format }) => format && format === current.format);
    // An image of another name in the place of a known one is a build of the same program.
    const format = old?.format ?? current.format;
    if (!old || !format) return [];
    return {
      old,
      current,
      format,
      keepsData: format.isClient ?? old.stores.some((each) => current.stores.includes(each)),
    };
  });
}

/** What a database or an object store had its data on, if it now mounts none of that. */
export function storesLeftIn(pair: Pair, sides: Sides): string[] {
  return successorsIn(pair, sides).flatMap(({ old, keepsData }) => (keepsData ? [] : old.stores));
}

/** A workload's move to a version with another data format. */
export function conversionIn(pair: Pair, sides: Sides): Conversion | undefined {
  for (const { old, current, format } of successorsIn(pair, sides).filter(({ keepsData }) => keepsData)) {
    const { data } = format;
    if (current.format && current.format !== format) {
      return { data, change: `goes from ${old.image} to ${current.image}`, direction: 'none' };
    }
    const [from, to] = [tagOf(old.image), tagOf(current.image)];
    const step = stepBetween(from, to, format);
    if (!step) continue;
    const skipped = format.stops?.find(
      (stop) => stepBetween(from, stop, format) > 0 && stepBetween(stop, to, format) > 0,
    );
    const direction = step < 0 ? 'backwards' : (format.neverConverts ?? skipped) ? 'none' : 'forwards';
    return { data, change: `goes from ${from} to ${to}${skipped ? ` without running ${skipped}` : ''}`, direction };
  }
  return undefined;
}

/** NaN if a tag does not say, as `8` beside `8.4`. */
function stepBetween(from: string, to: string, { step }: DataFormat): number {
  const [old, current] = [from, to].map(
    (tag) => /^(?:v|pg|RELEASE\.)?(\d{1,4})(?:\.(\d+))?(?=$|[._-])/.exec(tag) ?? [],
  );
  const differenceAt = (part: number): number => Number(current![part]) - Number(old![part]);
  return differenceAt(1) === 0 && step !== 'major' ? differenceAt(2) : differenceAt(1);
}

function programsOf(object: InputObject | undefined, side: Side): Program[] {
  const path = object && object.id.group !== 'batch' && podTemplatePath(object.id);
  if (!path) return [];
  const pod = valueAt(object.manifest, ...path, 'spec');
  const lasting = [
    ...listAt(pod, 'volumes').map((volume) => [textAt(volume, 'name'), storeOf(volume)]),
    ...listAt(object.manifest, 'spec', 'volumeClaimTemplates')
      .map((template) => textAt(template, 'metadata', 'name'))
      .map((name) => [name, `the claim ${name}-${object.id.name}-0`]),
  ];
  return listAt(pod, 'containers').map((container, _, all) => {
    const mounts = listAt(container, 'volumeMounts');
    const image = textAt(container, 'image') ?? '';
    const name = side.replaced.get(qualifiedImage(image)) ?? splitImage(image)[0];
    return {
      container: textAt(container, 'name'),
      image,
      format: DATA_FORMATS.find((format) => format.image.test(name)),
      stores: lasting.flatMap(([volume, store]) => {
        if (!store) return [];
        const own = mounts.filter((mount) => textAt(mount, 'name') === volume);
        return own.length === 0 && all.length === 1 ? store : own.map((mount) => partOf(store, mount));
      }),
    };
  });
}

/** With another `subPath`, a program starts on an empty folder. */
function partOf(store: string, mount: unknown): string {
  const folder = posix.join('.', textAt(mount, 'subPath') ?? '', './').slice(0, -1);
  return folder === '.' ? store : `${folder} of ${store}`;
}

function storeOf(volume: unknown): string | undefined {
  const claim = textAt(volume, 'persistentVolumeClaim', 'claimName');
  const folder = textAt(volume, 'hostPath', 'path') ?? textAt(volume, 'nfs', 'path');
  return claim ? `the claim ${claim}` : folder && `the folder ${folder}`;
}

export function backupSteps(pairs: readonly Pair[], sides: Sides): string[] {
  return pairs.flatMap((pair) => {
    const conversion = conversionIn(pair, sides);
    if (conversion?.direction !== 'forwards') return [];
    return `Before the merge, back up ${conversion.data}. ${displayKey(pair.after!.key)} ${conversion.change} and converts it, which a revert cannot undo.`;
  });
}
