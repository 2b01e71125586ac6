import type { Connection, Labels } from '../api';

/** What the lab hands to the double's process. */
export interface DoubleSettings {
  readonly connection: Connection;
  /** The file that gets a line for every pod ever seen. */
  readonly podLedger: string;
  readonly podSeconds: number;
  readonly storageClass: boolean;
  readonly externalSecrets?: boolean;
  readonly loadBalancer?: boolean;
  readonly aks?: boolean;
  readonly kinds?: readonly string[];
  readonly nodeLabels?: Labels;
}
