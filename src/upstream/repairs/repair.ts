import type { Edit } from '../edits';
import type { ComponentName } from '../releases/names';
import type { Shipment } from '../shipped';

/** A small overlay that mends a fault of upstream's. It is on unless the prop `repairs` turns it off. */
export interface Repair {
  /** Users write it, and docs/differences.md has a row for it. */
  readonly id: string;
  /** It applies when one of these is installed. */
  readonly components: readonly ComponentName[];
  /** What is wrong without it. */
  readonly reason: string;
  /** The advisory, commit or file that shows the fault. */
  readonly source: string;
  /** It only serves an upgrade from an earlier release, so its absence is no flaw. */
  readonly forUpgrades?: true;
  edits(release: Shipment): Iterable<Edit>;
}
