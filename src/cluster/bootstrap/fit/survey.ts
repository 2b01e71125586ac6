import type { PlannedObject } from '../../../dist/plan';
import type { Manifest } from '../../../kubernetes/manifest';
import type { Target } from '../../target';

/** What the checks of a cluster's fit start from. */
export interface Survey extends Target {
  /** Its Linux nodes. */
  readonly nodes: readonly Manifest[];
  /** The ConfigMaps of `kube-system`. */
  readonly systemSettings: readonly Manifest[];
  /** The root and the layers that exist. */
  readonly applications: ReadonlyMap<string, Manifest>;
  wanted(objects: readonly PlannedObject[]): Promise<Map<string, Manifest>>;
}

export interface Misfit {
  /** What would go wrong, and the cure. */
  readonly text: string;
  /** The install may work all the same. */
  readonly isRisk?: boolean;
}
