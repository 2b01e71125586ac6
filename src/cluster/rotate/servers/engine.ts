/** Runs a command in the server's container. Values go in `input`, never in `command`. */
export type Exec = (command: readonly string[], input: string) => Promise<string>;

/** The wanted values. They are safe between quotes in SQL, and as a word of `weed shell`. */
export interface Account {
  readonly user: string;
  readonly password: string;
  /** What the Secret held before, which may be anything. */
  readonly formerPassword?: string;
}

/** How one kind of server changes a login. Each function can be run again at any point. */
export interface Engine {
  /** What it calls the login. */
  readonly noun: string;
  /** Makes the server take the new login, and if it can, the former one too. */
  accept(exec: Exec, account: Account): Promise<void>;
  /** Makes it refuse the former login. Absent if it cannot hold two. */
  readonly retire?: (exec: Exec, account: Account) => Promise<void>;
  /** Its own restart is what ends the former login, so that waits for the clients. */
  readonly restartsLast?: true;
  /** Matches the errors of a server that is still starting. */
  readonly starting: RegExp;
}
