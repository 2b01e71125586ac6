import { isDeepStrictEqual } from 'node:util';
import { CRD, groupKindOf, makeKey } from '../../../kubernetes/identity';
import { sortedUnique } from '../../../util/collections';
import type { InputObject } from '../../input';
import { storesLeftIn } from '../conversions';
import { type Location, locationsIn } from '../locations';
import type { Side, Sides } from '../model';
import { serversOf } from '../servers';
import type { DangerRule } from './rule';

export const dataStranded: DangerRule = {
  id: 'data-stranded',
  judge({ before, after }, sides) {
    if (!after || ['Secret', CRD].includes(groupKindOf(after.id))) return undefined;
    const left = storesLeftIn({ before, after }, sides).map((store) => `no longer mounts ${store}`);
    const changes = [...left, ...movedLocations(before, after, sides)];
    if (changes.length === 0) return undefined;
    return {
      change: sortedUnique(changes).join(', '),
      effect: 'The data stays in the old place, where the program no longer looks.',
      fix: 'Keep the old value. Or stop the program, copy the data to the new place, and then merge.',
    };
  },
};

function movedLocations(before: InputObject, after: InputObject, sides: Sides): string[] {
  const written = locationsIn(before.manifest);
  if (written.length === 0) return [];
  const rewritten = locationsIn(after.manifest);
  if (isDeepStrictEqual(written, rewritten)) return [];
  const [old, current] = [resolved(written, before, sides.before), resolved(rewritten, after, sides.after)];
  return old.flatMap((location) => {
    const { name, place } = location;
    const namesakes = current.filter((each) => each.name === name);
    if (!place || namesakes.some((each) => !each.place || isSame(each, location))) return [];
    const fresh = namesakes.find((each) => !old.some((other) => other.name === name && isSame(each, other)));
    if (fresh) return `${name} goes from ${place} to ${fresh.place}`;
    // A setting may only have a new name.
    return current.some((each) => isSame(each, location)) ? [] : `${name} no longer names ${place}`;
  });
}

interface Resolved extends Location {
  /** The Service that it would be, and the workloads behind that. */
  readonly servers: readonly string[];
}

function resolved(locations: readonly Location[], { id }: InputObject, side: Side): Resolved[] {
  return locations.map((location) => {
    const [name = '', namespace = id.namespace, ...domain] = location.place?.split('.') ?? [];
    const service = makeKey('Service', namespace, name);
    const isLocal = location.isHost && domain.length === 0;
    return { ...location, servers: isLocal ? [service, ...serversOf(service, side).map(({ key }) => key)] : [] };
  });
}

const isSame = (a: Resolved, b: Resolved): boolean =>
  a.place === b.place || a.servers.some((key) => b.servers.includes(key));
