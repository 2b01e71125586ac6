// The bundled servers as real processes on loopback, each started as its image and its rendered container would.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Daemons, isListening, run } from '../../lab/processes';
import type { Program } from '../../support/memory-cluster';
import { scratchDir } from '../../support/process';
import { serverToolsDir } from '../../support/tools';

type Env = Record<string, string>;

export abstract class Server implements Program {
  protected readonly dir = scratchDir();
  protected readonly data = join(this.dir, 'data');
  protected readonly daemons = new Daemons(this.dir, {});
  /** That of the container. */
  env: NodeJS.ProcessEnv = {};
  private isSetUp = false;

  constructor(protected readonly container: any) {}

  async start(env: Env): Promise<void> {
    await this.stop();
    const PATH = [this.dir, serverToolsDir(this.container.image), '/usr/bin', '/bin'].join(delimiter);
    this.env = { ...env, PATH, HOME: this.dir, TMPDIR: this.dir, PGHOST: this.dir };
    if (!this.isSetUp) await this.setUpVolume();
    this.isSetUp = true;
    await this.launch();
  }

  async exec([program, ...args]: readonly string[], input = '', env: Env = {}): Promise<string> {
    const { code, stdout, stderr } = await run(program!, args, { input, env: { ...this.env, ...env }, cwd: this.dir });
    if (code !== 0) throw new Error(stderr);
    return stdout;
  }

  stop(): Promise<void> {
    return this.daemons.killAll();
  }

  /** Whether a new connection with this login works. Any other failure than a refusal is an error. */
  async admits(user: string, password: string): Promise<boolean> {
    try {
      await this.connect(user, password);
      return true;
    } catch (error) {
      if (/ERROR 1045|password authentication failed|error: 403/.test(String(error))) return false;
      throw error;
    }
  }

  protected abstract setUpVolume(): Promise<void>;
  protected abstract launch(): Promise<void>;
  protected abstract connect(user: string, password: string): Promise<unknown>;
}

export class MySql extends Server {
  query(password: string, statement: string): Promise<string> {
    return this.exec(['mysql', '-h127.0.0.1', '-uroot', '-BN'], statement, { MYSQL_PWD: password });
  }

  private get command(): string[] {
    const own = (this.container.args as string[]).filter((arg) => !/datadir|^\//.test(arg));
    const small = ['--performance-schema=OFF', '--innodb-redo-log-capacity=8M', '--mysqlx=OFF'];
    const local = ['--user=root', '--bind-address=127.0.0.1', `--socket=${this.dir}/socket`, '--skip-name-resolve'];
    return ['mysqld', '--no-defaults', `--datadir=${this.data}`, ...own, ...small, ...local];
  }

  protected async setUpVolume(): Promise<void> {
    const login = `IDENTIFIED BY '${this.env.MYSQL_ROOT_PASSWORD ?? ''}'`;
    const file = join(this.dir, 'accounts.sql');
    writeFileSync(
      file,
      `ALTER USER 'root'@'localhost' ${login};\nCREATE USER 'root'@'%' ${login};\nGRANT ALL ON *.* TO 'root'@'%' WITH GRANT OPTION;\n`,
    );
    await this.exec([...this.command, '--initialize-insecure', `--init-file=${file}`]);
  }

  protected async launch(): Promise<void> {
    this.daemons.start('mysqld', this.command, { env: this.env });
    await this.daemons.until('mysqld', () => this.admits('root', 'wrong').then(() => true));
  }

  protected connect(_user: string, password: string) {
    return this.query(password, 'SELECT 1');
  }
}

/** PostgreSQL does not run as root. */
const UNPRIVILEGED = ['unshare', '--map-user=nobody'];

export class Postgres extends Server {
  protected async setUpVolume(): Promise<void> {
    writeFileSync(join(this.dir, 'password'), this.env.POSTGRES_PASSWORD!);
    const access = ['--auth-local=trust', '--auth-host=scram-sha-256', '--pwfile=password'];
    await this.exec([...UNPRIVILEGED, 'initdb', '-N', '-D', this.data, '-U', this.env.POSTGRES_USER!, ...access]);
  }

  override async stop(): Promise<void> {
    // Its children would outlive a SIGKILL.
    if (this.env.PATH) await this.exec([...UNPRIVILEGED, 'pg_ctl', 'stop', '-D', this.data]);
    await super.stop();
  }

  protected async launch(): Promise<void> {
    const options = `-h 127.0.0.1 -k ${this.dir}`;
    await this.exec([...UNPRIVILEGED, 'pg_ctl', 'start', '-D', this.data, '-l', 'postgres.log', '-o', options]);
  }

  protected connect(user: string, password: string) {
    return this.exec(['psql', '-h', '127.0.0.1', '-U', user, '-c', 'SELECT 1'], '', { PGPASSWORD: password });
  }
}

export class SeaweedFs extends Server {
  request(user: string, password: string, url: string, ...args: string[]): Promise<string> {
    const signed = url.includes(':8111')
      ? ['--aws-sigv4', 'aws:amz:us-east-1:iam']
      : ['--aws-sigv4', 'aws:amz:us-east-1:s3', '-H', 'x-amz-content-sha256: UNSIGNED-PAYLOAD'];
    return this.exec(['curl', '-fsS', '-m', '60', ...signed, '-u', `${user}:${password}`, ...args, url]);
  }

  /** Waits for a change of keys to reach the S3 port. */
  until(isSo: () => Promise<boolean>): Promise<void> {
    return this.daemons.until('weed', isSo);
  }

  /** What the profile hook calls. */
  iam(user: string, password: string, action: string): Promise<string> {
    return this.request(user, password, 'http://127.0.0.1:8111/', '-d', `Action=${action}&Version=2010-05-08`);
  }

  protected async setUpVolume(): Promise<void> {
    mkdirSync(this.data);
    writeFileSync(join(this.dir, 'filer.toml'), `[leveldb2]\nenabled = true\ndir = "${this.data}/filer"\n`);
    // conda-forge does not have the pinned version.
    if (process.env.KUBEFLOW_TEST_WEED) symlinkSync(process.env.KUBEFLOW_TEST_WEED, join(this.dir, 'weed'));
  }

  protected async launch(): Promise<void> {
    const args = (this.container.args as string[]).map((arg) => arg.replace('/data', this.data));
    const local = ['-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false', '-master.volumeSizeLimitMB=16'];
    this.daemons.start('weed', ['weed', ...args, ...local, '-volume.max=100'], { env: this.env });
    await this.daemons.until('weed', async () => (await isListening(8333)) && isListening(8111));
    // The image's wget is BusyBox's, whose --spider sends a GET.
    const hook = (this.container.lifecycle.postStart.exec.command as string[]).map((word) =>
      word
        .replaceAll('/tmp/', `${this.dir}/`)
        .replaceAll('/usr/bin/weed', 'weed')
        .replace('wget -q --spider', 'curl -fs'),
    );
    await this.exec(hook);
  }

  protected connect(user: string, password: string) {
    return this.request(user, password, 'http://127.0.0.1:8333/mlpipeline', '-I');
  }
}
