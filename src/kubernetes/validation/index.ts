import type { Constraints } from './constraint';
import { CONTAINERS } from './containers';
import { CONTROL } from './control';
import { NETWORK } from './network';
import { PODS } from './pods';
import { STORAGE } from './storage';
import { WORKLOADS } from './workloads';

/** The common part of Kubernetes' own validation, which its schemas leave out. `check --context` asks for the rest. */
export const CONSTRAINTS: Constraints = { ...CONTAINERS, ...PODS, ...WORKLOADS, ...STORAGE, ...NETWORK, ...CONTROL };
