/** On each layer's Application: the name of its root. */
export const ROOT_LABEL = 'cdk8s-kubeflow/root';

/** Puts an Application under the health gate. Its value is a `GateMode`. */
export const GATE_LABEL = 'cdk8s-kubeflow/gate';

/**
 * What the next layer waits for. This one is:
 * - `healthy`: Synced and Healthy
 * - `started`: that, or Synced with only its last wave still starting
 * - `applied`: only applied without an error
 * - `unpruned`: Healthy, and Synced but for objects that it does not prune
 * - `root`: Synced and Healthy. It is a canary's root, and passes on that one of its layers is Degraded
 */
export type GateMode = 'healthy' | 'started' | 'applied' | 'unpruned' | 'root';

/** The commit that the root has moved a layer to. */
export const REVISION_ANNOTATION = 'cdk8s-kubeflow/revision';

/** On an Application whose last source follows the branch, which tells the gate of newer commits: that branch. */
export const BRANCH_ANNOTATION = 'cdk8s-kubeflow/branch';

/** On an Application that keeps its own revision, such as the version of a public chart. */
export const UNPINNED_LABEL = 'cdk8s-kubeflow/unpinned';

/** Makes deleting an Application delete what it owns, and keeps an AppProject until its Applications are gone. */
export const CASCADE_FINALIZER = 'resources-finalizer.argocd.argoproj.io';
