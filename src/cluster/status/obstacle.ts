export type Cause =
  | 'not-bootstrapped'
  | 'no-gate'
  | 'bad-source'
  | 'refused-apply'
  | 'crd-not-established'
  | 'cert-manager-not-ready'
  | 'missing-secret'
  | 'missing-configmap'
  | 'unbound-pvc'
  | 'pods-refused'
  | 'manual-step'
  | 'not-ready'
  | 'drift'
  | 'not-synced';

export interface Diagnosis {
  readonly cause: Cause;
  readonly why: string;
  /** What to do about it. */
  readonly next: string;
  /** Those that drift. */
  readonly fields?: readonly string[];
}

/** Something that an Application is waiting for. */
export interface Obstacle extends Diagnosis {
  readonly application: string;
  /** The wave inside the Application. */
  readonly wave?: number;
  readonly object?: string;
}
