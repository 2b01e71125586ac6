import { join } from 'node:path';
import type { Kubeflow, KubeflowProps, Plan } from '../../../src';
import { argoApplications, readPlan } from '../../../src/dist/plan';
import { replaceFolder } from '../../../src/dist/write';
import { isGreen, type KubeObject, type Lab, type LabOptions, startLab } from '../../lab';
import { mirrorEnv, mirrors } from '../../support/mirror';
import { nodeArgs, ROOT } from '../../support/scripts';
import { createKubeflow } from '../../support/synth';
import { toolsEnv } from '../../support/tools';

process.env.PATH = toolsEnv().PATH;

export const MINUTES = 60_000;

const sourcesOf = ({ spec }: KubeObject): any[] => spec.sources ?? [spec.source];

/** A lab, and a user's repository whose `dist/` Argo CD follows. */
export class Site {
  readonly dist: string;

  constructor(
    readonly lab: Lab,
    readonly repo = lab.repo,
  ) {
    this.dist = join(repo.dir, 'dist');
  }

  get plan(): Plan {
    return readPlan(this.dist);
  }

  /** Synthesizes these props into the repository, and commits. Rendered unless they say otherwise. */
  publish(props: Partial<KubeflowProps> = {}, customize?: (kubeflow: Kubeflow) => void): string {
    const argocd = { ...props.argocd, repoUrl: this.repo.url };
    const profiles = [{ name: 'admin', owner: 'admin@example.com' }];
    const { app, kubeflow } = createKubeflow({
      delivery: 'rendered',
      profiles,
      ...mirrors(props.release),
      ...props,
      argocd,
    });
    customize?.(kubeflow);
    replaceFolder(this.dist, app.files(), 'synth');
    return this.repo.commit({}, 'Synthesize');
  }

  /** Runs a program, such as `src/main.ts` or an example, as a user would, and commits what it wrote. */
  async publishProgram(script: string, env: NodeJS.ProcessEnv = {}): Promise<string> {
    const variables = {
      KUBEFLOW_REPO_URL: this.repo.url,
      ...mirrorEnv(env.KUBEFLOW_RELEASE),
      KUBEFLOW_DELIVERY: 'rendered',
      CDK8S_OUTDIR: this.dist,
      ...env,
    };
    const { code, stderr } = await this.lab.run(process.execPath, nodeArgs(script), { cwd: ROOT, env: variables });
    if (code !== 0) throw new Error(`${script} failed:\n${stderr}`);
    return this.repo.commit({}, `Synthesize ${script}`);
  }

  cli(command: string, ...args: string[]) {
    return this.lab.run(process.execPath, [...nodeArgs('src/cli/main.ts'), command, this.dist, ...args], { cwd: ROOT });
  }

  /** A command's JSON report, with its exit code. */
  async report(command: string, ...args: string[]): Promise<any> {
    const { code, stdout, stderr } = await this.cli(command, '--format=json', ...args);
    if (code === 2) throw new Error(`${command} could not run:\n${stderr}`);
    return { code, ...JSON.parse(stdout) };
  }

  async bootstrap(...args: string[]): Promise<any> {
    const report = await this.report('bootstrap', '--yes', ...args);
    if (report.code !== 0) throw new Error(`bootstrap failed:\n${JSON.stringify(report, null, 2)}`);
    return report;
  }

  /** All of the lab's, or, for a further repository, those that read it. */
  async applications(): Promise<KubeObject[]> {
    const all = await this.lab.applications();
    return this.repo === this.lab.repo ? all : all.filter((each) => sourcesOf(each)[0].repoURL === this.repo.url);
  }

  /** Waits until the planned Applications, and no others, are Synced and Healthy, at `commit` if one is given. */
  async converged(commit?: string, timeout = 12 * MINUTES): Promise<void> {
    const { root } = this.plan;
    const applications = argoApplications(this.plan);
    const expected = new Set([root, ...applications.map(({ name }) => name)]);
    const isCurrent = ({ status }: any) =>
      !commit || (status.sync.revisions ?? [status.sync.revision]).every((each: string) => each === commit);
    const isDone = async () => {
      const live = await this.applications();
      return (
        live.length === expected.size &&
        live.every((each) => expected.has(each.metadata.name) && isGreen(each) && isCurrent(each))
      );
    };
    await this.lab.waitFor('every Application to be Synced and Healthy', isDone, timeout);
  }

  /** What a Git webhook does: tells Argo CD of a push, which it would otherwise notice within three minutes. */
  async notify(): Promise<void> {
    const follows = ({ repoURL, targetRevision }: any) => repoURL === this.repo.url && targetRevision === 'main';
    const followers = (await this.applications()).filter((each) => sourcesOf(each).some(follows));
    await this.lab.refresh(
      'normal',
      followers.map(({ metadata }) => metadata.name),
    );
  }

  /** Publishes a change, and tells Argo CD. */
  async push(...change: Parameters<Site['publish']>): Promise<string> {
    const commit = this.publish(...change);
    await this.notify();
    return commit;
  }

  /** The UID of everything that holds data, by name. */
  async dataUids(): Promise<Record<string, string>> {
    const columns = 'custom-columns=:kind,:metadata.namespace,:metadata.name,:metadata.uid,:metadata.deletionTimestamp';
    const tables = await Promise.all([
      this.lab.kubectl(['get', 'crd,namespaces,pvc,profiles.kubeflow.org', '-A', '--no-headers', '-o', columns]),
      this.lab.kubectl(['get', 'secrets', '-A', '-l', 'cdk8s-kubeflow/root', '--no-headers', '-o', columns]),
    ]);
    const rows = tables
      .join('')
      .trim()
      .split('\n')
      .map((line) => line.split(/\s+/));
    return Object.fromEntries(
      rows.filter((row) => row[4] === '<none>').map((row) => [row.slice(0, 3).join('/'), row[3]!]),
    );
  }
}

/** Starts a lab before the tests of this file or block, and stops it after them. */
export function useSite(options?: LabOptions): () => Site {
  let site: Site;
  beforeAll(async () => {
    site = new Site(await startLab(options));
  }, 3 * MINUTES);
  afterAll(() => site?.lab.stop(), MINUTES);
  return () => site;
}
