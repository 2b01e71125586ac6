import { istioImages } from './istio-images';
import { knativeOwnership } from './knative-ownership';
import type { Repair } from './repair';

/** Those that every release needs. A table adds its own. */
export const COMMON_REPAIRS: readonly Repair[] = [istioImages, knativeOwnership];
