import { domain } from './domain';
import { gcs } from './gcs';
import { images } from './images';
import { login } from './login';
import { modelRegistry } from './model-registry';
import { monitoring } from './monitoring';
import { mysql } from './mysql';
import { notebooks } from './notebooks';
import { profiles } from './profiles';
import { proxy } from './proxy';
import { registry } from './registry';
import { repairs } from './repairs';
import { s3 } from './s3';
import { scheduling } from './scheduling';
import { secrets } from './secrets';
import { selfService } from './self-service';
import { storage } from './storage';

/** Each is the prop of `Kubeflow` with that name. */
export const SETTINGS = {
  /**
   * Repairs of upstream's faults to turn off, by id: `{ 'istio-images': false }`.
   * @default - all are on
   */
  repairs,
  /**
   * The address at which users reach Kubeflow.
   * @default - none: plain HTTP inside the cluster, for `kubectl port-forward`
   */
  domain,
  /**
   * Who can log in.
   * @default - nobody
   */
  login,
  /**
   * Workspaces: each is a namespace with an owner.
   * @default - none
   */
  profiles,
  /**
   * Lets everyone who can log in create profiles in the dashboard.
   * @default - only the program creates profiles
   */
  selfService,
  /**
   * Turns Model Registry on, for these profiles.
   * @default - if the component is on, it serves the only profile; with several, this is required
   */
  modelRegistry,
  /**
   * MySQL servers of your own, in place of the bundled ones.
   * @default - the bundled servers
   */
  mysql,
  /**
   * An S3 bucket for Pipelines, in place of the bundled SeaweedFS.
   * @default - the bundled store
   */
  s3,
  /**
   * A Google Cloud Storage bucket for the artifacts of Pipelines, reached by Workload Identity.
   * @default - the bundled store
   */
  gcs,
  /**
   * Where the Secrets come from. Their values are never in Git.
   * @default { mode: 'generated' }
   */
  secrets,
  /**
   * The volumes of the bundled databases and object store.
   * @default - upstream's sizes, on the cluster's default storage class
   */
  storage,
  /**
   * Where the installation's pods run, how many there are, and what they may use.
   * @default - as upstream has it
   */
  scheduling,
  /**
   * What the form for a new notebook offers, and when idle notebooks stop.
   * @default - as upstream has it
   */
  notebooks,
  /**
   * Other names, tags or digests, by the name of an image.
   * @default - upstream's, with the repairs
   */
  images,
  /**
   * Where images are pulled from, and with which Secrets.
   * @default - the public registries, with no Secret
   */
  registry,
  /**
   * Lets a Prometheus read the components' metrics.
   * @default - the platform's Prometheus, if it has one; `false` for none
   */
  monitoring,
  /**
   * The HTTP proxy through which programs call out of the cluster.
   * @default - they call directly
   */
  proxy,
};
