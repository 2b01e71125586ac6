import { messageOf, UserError } from '../../../util/errors';
import type { Account, Engine, Exec } from './engine';

/** The first line of the input is the password. If it is empty, the one that the container started with is used. */
const CLIENT = `IFS= read -r password
MYSQL_PWD=\${password:-$MYSQL_ROOT_PASSWORD} exec mysql --host=127.0.0.1 --user="$1" --batch --raw --skip-column-names`;

/** The image makes its user for two hosts. */
const HOSTS = `SELECT CONCAT(QUOTE(user), '@', QUOTE(host)), authentication_string <> '' FROM mysql.user
WHERE user = SUBSTRING_INDEX(CURRENT_USER(), '@', 1);`;

const send = (exec: Exec, user: string, password: string, statements: string): Promise<string> =>
  exec(['sh', '-c', CLIENT, 'mysql', user], `${password}\n${statements}\n`);

interface Session {
  readonly password: string;
  readonly hosts: readonly { readonly account: string; readonly hasPassword: boolean }[];
}

async function logIn(exec: Exec, { user, password: wanted, formerPassword = '' }: Account): Promise<Session> {
  for (const password of new Set([wanted, formerPassword, ''].filter((each) => !each.includes('\n')))) {
    try {
      const rows = (await send(exec, user, password, HOSTS)).trim().split('\n');
      const hosts = rows.map((row) => ({ account: row.split('\t')[0]!, hasPassword: row.endsWith('1') }));
      return { password, hosts };
    } catch (error) {
      if (!messageOf(error).includes('ERROR 1045')) throw error;
    }
  }
  throw new UserError(
    'it takes neither the password in the Secret nor the one that its pod started with. ' +
      'Put the password that it has into the Secret, and restart it.',
  );
}

/** An account holds two passwords from MySQL 8.0.14. `IDENTIFIED BY` keeps its plugin, which ML Metadata depends on. */
export const mysql: Engine = {
  noun: 'password',
  starting: /ERROR 20(03|13)/,
  async accept(exec, account) {
    const { password, hosts } = await logIn(exec, account);
    // A second RETAIN would push out the password that the clients still use.
    if (password === account.password) return;
    // MySQL cannot retain an empty password. One statement changes all hosts or none.
    const changes = hosts.map(
      (host) =>
        `${host.account} IDENTIFIED BY '${account.password}'${host.hasPassword ? ' RETAIN CURRENT PASSWORD' : ''}`,
    );
    await send(exec, account.user, password, `ALTER USER ${changes.join(', ')};`);
  },
  async retire(exec, account) {
    const { password, hosts } = await logIn(exec, account);
    const alter = (change: string): string =>
      `ALTER USER ${hosts.map((host) => `${host.account} ${change}`).join(', ')};`;
    // The wanted password is the retained one if the user has put the former value back.
    await send(
      exec,
      account.user,
      password,
      alter(`IDENTIFIED BY '${account.password}'`) + alter('DISCARD OLD PASSWORD'),
    );
  },
};
