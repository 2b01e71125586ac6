import { digest } from '../../../util/text';

/** An Application's status takes about 1,400 bytes for each object, and etcd stores at most 1.5 MiB. */
export const MOST_OBJECTS = 800;

export interface Weighted {
  readonly name: string;
  /** At most MOST_OBJECTS. */
  readonly objects: number;
}

/**
 * Groups by number, each with at most MOST_OBJECTS. A group that is too large is halved by the next bit of its names'
 * hashes, and one half keeps its number. So a new member moves none, or only some of the group that it fills.
 */
export function shard<T extends Weighted>(members: readonly T[]): Map<number, T[]> {
  const groups = new Map<number, T[]>();
  const place = (group: readonly { member: T; hash: number }[], number: number, bit: number): void => {
    if (group.reduce((sum, { member }) => sum + member.objects, 0) > MOST_OBJECTS) {
      for (const half of [number, number + bit]) {
        const inHalf = group.filter(({ hash }) => hash % (2 * bit) === half);
        place(inHalf, half, 2 * bit);
      }
    } else if (group.length > 0) {
      groups.set(
        number,
        group.map(({ member }) => member),
      );
    }
  };
  place(
    members.map((member) => ({ member, hash: Number.parseInt(digest(member.name, 12), 16) })),
    0,
    1,
  );
  return groups;
}
