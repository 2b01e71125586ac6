import type { Engine } from './engine';

/** The image trusts whoever comes through its socket. */
export const postgres: Engine = {
  noun: 'password',
  starting: /No such file or directory\s+Is the server running|the database system is/,
  async accept(exec, { user, password }) {
    await exec(
      ['psql', `--username=${user}`, '--dbname=postgres', '--no-password', '--no-psqlrc', '--set=ON_ERROR_STOP=1'],
      // A statement that fails would go to the server's log.
      `SET log_min_error_statement = panic;\nALTER ROLE CURRENT_USER PASSWORD '${password}';\n`,
    );
  },
};
