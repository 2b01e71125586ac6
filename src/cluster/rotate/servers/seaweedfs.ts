import { listAt, textAt } from '../../../kubernetes/manifest';
import { UserError } from '../../../util/errors';
import type { Engine, Exec } from './engine';

/**
 * The stored identity that upstream's start script fills. With the repair `object-store`, the server takes its admin
 * from its environment and deletes this one at each start, so here it only bridges the time until that restart.
 */
const ADMIN = 'kubeflow-admin';

/** It waits for ever for a master that is down. What it prints holds every key, and its errors do not fail it. */
const shell = (exec: Exec, command: string): Promise<string> =>
  exec(['timeout', '120', 'weed', 'shell'], `${command}\n`);

async function storedKeys(exec: Exec): Promise<Map<string, string | undefined>> {
  const output = await shell(exec, 's3.configure');
  let configuration: unknown;
  try {
    configuration = JSON.parse(output.slice(output.indexOf('{'), output.lastIndexOf('}') + 1));
  } catch {
    throw new UserError('"weed shell" did not list its keys.');
  }
  const admin = listAt(configuration, 'identities').find((identity) => textAt(identity, 'name') === ADMIN);
  return new Map(listAt(admin, 'credentials').map((key) => [textAt(key, 'accessKey')!, textAt(key, 'secretKey')]));
}

export const seaweedfs: Engine = {
  noun: 'key',
  starting: /did not list its keys/,
  // Without the repair, its IAM port also reads the stored keys only as it starts.
  restartsLast: true,
  async accept(exec, { user, password }) {
    await shell(exec, `s3.configure -user ${ADMIN} -access_key ${user} -secret_key ${password} -actions Admin -apply`);
    if ((await storedKeys(exec)).get(user) !== password) throw new UserError('it did not store the new key.');
  },
  async retire(exec, { user }) {
    const others = async (): Promise<string[]> => [...(await storedKeys(exec)).keys()].filter((key) => key !== user);
    for (const key of await others())
      await shell(exec, `s3.configure -user ${ADMIN} -access_key ${key} -delete -apply`);
    if ((await others()).length > 0) throw new UserError('it did not delete the former key.');
  },
};
