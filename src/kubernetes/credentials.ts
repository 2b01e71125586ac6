/** How `bootstrap` fills one key of a Secret. Keys that name the same `random` get the same value. */
export type ValueRecipe =
  | { readonly literal: string }
  | { readonly random: string }
  /** The bcrypt hash of a random value. */
  | { readonly bcrypt: string };

/** A Secret that must exist in the cluster. Never its values. */
export interface Credential {
  readonly namespace: string;
  readonly name: string;
  readonly keys: readonly string[];
  /** Absent when the user provides the Secret. */
  readonly generate?: Readonly<Record<string, ValueRecipe>>;
  /** A server's volume was set up with it, so a new value would lock the clients out. Kubernetes then refuses one. */
  readonly immutable?: true;
  /** The claims of the volumes that take no other value. `bootstrap` generates nothing once one has been used. */
  readonly claims?: readonly string[];
}

/** A user whose password `bootstrap` shows once. */
export interface Login {
  readonly email: string;
  /** The name of the random value that is the password. */
  readonly password: string;
}
