import type { CredentialServer } from '../../../kubernetes/credentials';
import { displayKey, parseKey } from '../../../kubernetes/identity';
import { type Manifest, valueAt } from '../../../kubernetes/manifest';
import { messageOf, UserError } from '../../../util/errors';
import { secretValue } from '../../bootstrap/secrets';
import type { Step } from '../../bootstrap/step';
import type { Kubectl } from '../../kubectl';
import { pollUntil } from '../../status/follow';
import type { Renewal } from '../generated';
import { liveWorkload } from '../restart';
import type { Account, Engine, Exec } from './engine';
import { mysql } from './mysql';
import { postgres } from './postgres';
import { seaweedfs } from './seaweedfs';

const ENGINES: Readonly<Record<CredentialServer['engine'], Engine>> = { mysql, postgres, seaweedfs };

/** Printable ASCII, but for what ends a string in SQL or a word in `weed shell`. */
const PLAIN = /^(?:(?!['"\\;])[!-~])+$/;

const NOT_UP = 'it has no pod that is Ready. "cdk8s-kubeflow status" may say why.';

export interface ServerChange extends Pick<Engine, 'restartsLast'> {
  readonly accept: Step;
  readonly retire: readonly Step[];
}

/** The steps that bring a bundled server to the values of the `wanted` Secret. */
export async function serverChange(
  cluster: Kubectl,
  server: CredentialServer,
  { former, wanted, resumed }: Renewal,
  timeoutMs: number,
): Promise<ServerChange> {
  const engine = ENGINES[server.engine];
  const title = displayKey(server.workload);
  const account: Account = {
    user: server.userKey ? plainValue(wanted, server.userKey) : 'root',
    password: plainValue(wanted, server.passwordKey),
    formerPassword: secretValue(former, server.passwordKey),
  };
  const isUp = async (): Promise<boolean> =>
    Boolean(valueAt(await liveWorkload(cluster, server.workload), 'status', 'readyReplicas'));
  if (!resumed && !(await isUp())) throw new UserError(`${title} must take the new ${engine.noun}, but ${NOT_UP}`);

  const { kind, namespace, name } = parseKey(server.workload);
  const exec: Exec = (command, input) =>
    cluster.run(
      [
        'exec',
        '--stdin',
        `--namespace=${namespace}`,
        `--container=${server.container}`,
        `${kind}/${name}`,
        '--',
        ...command,
      ],
      input,
    );
  // An interrupted run may have left it restarting, and Pipelines' MySQL is Ready before it answers.
  const step = (description: string, change: Engine['accept']): Step => ({
    description,
    async apply() {
      let obstacle = NOT_UP;
      let isDone = false;
      await pollUntil(Date.now() + timeoutMs, async () => {
        if (!(await isUp())) return false;
        try {
          await change(exec, account);
          return (isDone = true);
        } catch (error) {
          // A server's message may quote the statement.
          obstacle = messageOf(error).replaceAll(account.password, '***');
          return !engine.starting.test(obstacle);
        }
      });
      if (!isDone) throw new UserError(`Cannot change the ${engine.noun} in ${title}: ${obstacle}`);
    },
  });

  const { accept, retire, noun, restartsLast } = engine;
  const holdsBoth = retire && account.formerPassword !== '';
  const meanwhile = holdsBoth ? 'beside the former one' : 'after which its clients cannot connect until they restart';
  return {
    accept: step(`give ${title} the new ${noun}, ${meanwhile}`, accept),
    retire: retire ? [step(`take the former ${noun} from ${title}`, retire)] : [],
    restartsLast,
  };
}

function plainValue(secret: Manifest, key: string): string {
  const value = secretValue(secret, key) ?? '';
  if (PLAIN.test(value)) return value;
  throw new UserError(
    `${key} of the Secret ${secret.metadata.namespace}/${secret.metadata.name} is empty, or has a space, line break, ` +
      'quote, backslash, semicolon or character outside ASCII. Use letters and digits.',
  );
}
