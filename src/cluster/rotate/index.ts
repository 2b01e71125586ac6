import type { PlannedSecret } from '../../dist/secrets';
import { displayKey, parseKey } from '../../kubernetes/identity';
import { UserError } from '../../util/errors';
import type { Step } from '../bootstrap/step';
import type { FirstLogin } from '../generated-values';
import type { Target } from '../target';
import { findSecret, idOf } from './find';
import { generatedRenewal, type Renewal } from './generated';
import { liveReaders, restartSteps } from './restart';
import { serverChange } from './servers';

export interface RotationOptions {
  /** How long each step may wait for pods. */
  readonly timeoutMs: number;
  /** Called as soon as a user's new password is in the cluster. Nothing else keeps it. */
  readonly onLogin: (login: FirstLogin) => void;
}

export interface Rotation {
  /** As `namespace/name`. */
  readonly secret: string;
  /** Otherwise the user provides it, and it stays as it is. */
  readonly generated: boolean;
  /** An earlier run was interrupted, and this one goes on with its values. */
  readonly resumed: boolean;
  /** Each may be repeated, so after an interruption a new plan can start at its first. */
  readonly steps: readonly Step[];
}

/** Reads the cluster and works out how to change a Secret, or to spread a change that the user made. It writes nothing. */
export async function planRotation(target: Target, name: string, options: RotationOptions): Promise<Rotation> {
  // Restarting a server whose login was not changed would lock its clients out.
  if (!target.plan.secrets) {
    throw new UserError(
      `${target.dist} is from version 0.3.0 or earlier, and does not say which Secrets its servers keep. ` +
        'Synthesize again with this version ("npm run synth"), and repeat the command.',
    );
  }
  const secret = findSecret(target.plan, name);
  const { credential, server } = secret;
  const id = idOf(secret.key);
  if (credential?.generate && !server && (credential.immutable ?? credential.claims)) {
    throw new UserError(
      `A server's volume keeps the values of ${id}, and "rotate" does not know that server. Change them there, and then in the Secret.`,
    );
  }
  const renewal = credential?.generate
    ? await generatedRenewal(target, credential, options.onLogin)
    : await providedRenewal(target, secret);
  const readers = await liveReaders(target.cluster, renewal.secrets);
  if (!renewal.former && !renewal.resumed && readers.length === 0)
    throw new UserError(`The cluster has no Secret ${id} yet. Run "cdk8s-kubeflow bootstrap", which generates it.`);

  const restart = (workloads: readonly string[]): Step[] => restartSteps(target, workloads, options.timeoutMs);
  const clients = restart(readers.filter((key) => key !== server?.workload));
  const { begin, write, end } = renewal.steps;
  let steps = [...write, ...clients];
  if (server) {
    const { accept, retire, restartsLast } = await serverChange(target.cluster, server, renewal, options.timeoutMs);
    const own = restart(readers.filter((key) => key === server.workload));
    steps = [accept, ...write, ...(restartsLast ? [...clients, ...retire, ...own] : [...own, ...clients, ...retire])];
  }
  return {
    secret: id,
    generated: credential?.generate !== undefined,
    resumed: renewal.resumed,
    steps: [...begin, ...steps, ...end],
  };
}

async function providedRenewal({ cluster }: Target, { key, madeFrom }: PlannedSecret): Promise<Renewal> {
  const { namespace, name } = parseKey(key);
  const [live] = await cluster.get('secret', [name], namespace);
  if (live)
    return { secrets: [key], former: live, wanted: live, resumed: false, steps: { begin: [], write: [], end: [] } };
  const fix = madeFrom ? `Wait until it is made from ${displayKey(madeFrom)}.` : 'Create it first.';
  throw new UserError(`The cluster has no Secret ${idOf(key)}, so restarted pods would not start. ${fix}`);
}
