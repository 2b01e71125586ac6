import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { ARGOCD_VERSIONS } from '../support/tools';
import type { KubeObject, Labels } from './api';
import { APPLICATIONS, ArgoCd, ARGOCD_NAMESPACE, isGreen } from './argocd';
import { Cluster, type ClusterOptions } from './cluster';
import type { ControlPlane } from './control-plane';
import { ScratchRepo } from './scratch-repo';
import { Workspace } from './workspace';

const REFRESH = 'argocd.argoproj.io/refresh';

export interface RemoteOptions extends ClusterOptions {
  /** @default 'remote' */
  readonly name?: string;
  /** Labels of its cluster Secret, for an ApplicationSet's selector. */
  readonly labels?: Labels;
}

export interface LabOptions extends ClusterOptions {
  /**
   * Whether to run Argo CD. Without it, its CRDs and namespace are absent too.
   * @default true
   */
  readonly argocd?: boolean;
  /** @default - KUBEFLOW_LAB_ARGOCD, or the newest that the tests have */
  readonly argocdVersion?: string;
  /** Keys that `argocd-cm` starts with. */
  readonly argocdSettings?: Labels;
  /**
   * Run the ApplicationSet controller.
   * @default false
   */
  readonly applicationSets?: boolean | { readonly progressiveSyncs: boolean };
  /**
   * Start a second cluster, registered with Argo CD.
   * @default false
   */
  readonly remote?: boolean | RemoteOptions;
}

/**
 * Starts a real control plane and Argo CD as local processes, with a double in place of the node.
 * It proves ordering, admission, drift and deletion; it runs no container. Run it through `isolate.ts`.
 */
export async function startLab(options: LabOptions = {}): Promise<Lab> {
  const workspace = new Workspace();
  try {
    const lab = new Lab(await workspace.startControlPlane('lab', '127.64.0.0/16'), workspace);
    await lab.start(options);
    return lab;
  } catch (error) {
    await workspace.dispose();
    throw error;
  }
}

/** The cluster that Argo CD runs on, and everything around it. */
export class Lab extends Cluster {
  readonly repo: ScratchRepo;
  private readonly argocd: ArgoCd;
  private second?: Cluster;
  private stopped = false;

  constructor(
    plane: ControlPlane,
    private readonly workspace: Workspace,
  ) {
    super(plane, workspace.daemons);
    this.repo = this.newRepo();
    this.argocd = new ArgoCd(plane, this.api, this.daemons);
  }

  /** For `startLab`. */
  async start(options: LabOptions): Promise<void> {
    const { argocd = true, argocdSettings, applicationSets, remote } = options;
    const { argocdVersion = process.env.KUBEFLOW_LAB_ARGOCD || ARGOCD_VERSIONS.at(-1)! } = options;
    await this.startNode(options);
    if (argocd) await this.argocd.start(argocdVersion, argocdSettings);
    if (argocd && applicationSets) {
      await this.argocd.startApplicationSetController(applicationSets !== true && applicationSets.progressiveSyncs);
    }
    if (remote) {
      const { name = 'remote', labels, ...clusterOptions }: RemoteOptions = remote === true ? {} : remote;
      const plane = await this.workspace.startControlPlane(name, '127.65.0.0/16');
      this.second = new Cluster(plane, this.daemons);
      await this.second.startNode(clusterOptions);
      if (argocd) await this.argocd.registerCluster(plane, labels);
    }
  }

  get remote(): Cluster {
    if (!this.second) throw new Error('This lab has one cluster. Start it with { remote: true }.');
    return this.second;
  }

  /** A new empty folder that goes away with the lab. */
  scratchDir(): string {
    const parent = join(this.workspace.dir, 'scratch');
    mkdirSync(parent, { recursive: true });
    return mkdtempSync(join(parent, 'dir-'));
  }

  newRepo(): ScratchRepo {
    return new ScratchRepo(this.scratchDir());
  }

  /** What a process has logged, such as `argocd-application-controller` or `lab-double`. */
  log(name: string): string {
    return this.daemons.log(name);
  }

  applications(): Promise<KubeObject[]> {
    return this.list(APPLICATIONS, ARGOCD_NAMESPACE);
  }

  application(name: string): Promise<KubeObject | undefined> {
    return this.get(APPLICATIONS, name, ARGOCD_NAMESPACE);
  }

  /** There are Applications, `expected` among them, and all are Synced, Healthy and idle. */
  async allApplicationsGreen(expected: readonly string[] = []): Promise<boolean> {
    const applications = await this.applications();
    const names = applications.map(({ metadata }) => metadata.name);
    return names.length > 0 && expected.every((name) => names.includes(name)) && applications.every(isGreen);
  }

  /** Has Argo CD compare some Applications, or all, with Git now, and waits until it has. */
  async refresh(type: 'normal' | 'hard' = 'normal', names?: readonly string[]): Promise<void> {
    const targets = names ?? (await this.applications()).map(({ metadata }) => metadata.name);
    for (const name of targets) {
      const target = { metadata: { name, namespace: ARGOCD_NAMESPACE } };
      await this.api.patch(APPLICATIONS, target, { metadata: { annotations: { [REFRESH]: type } } });
    }
    const isPending = ({ metadata }: KubeObject) => targets.includes(metadata.name) && metadata.annotations?.[REFRESH];
    await this.waitFor(`a ${type} refresh`, async () => !(await this.applications()).some(isPending), 300_000);
  }

  /** SIGKILL for Argo CD's application controller. */
  killController(): Promise<void> {
    return this.argocd.killController();
  }

  /** Starts the application controller again, killing it first if it runs. */
  async restartController(): Promise<void> {
    await this.argocd.killController();
    await this.argocd.startController();
  }

  override async diagnose(): Promise<string> {
    const here = await super.diagnose();
    return this.second ? `${here}\nOn ${this.second.name}:\n${await this.second.diagnose()}` : here;
  }

  /** Ends every process and removes the files. The logs are kept if KUBEFLOW_LAB_LOGS names a folder. */
  async stop(): Promise<void> {
    if (this.stopped) return;
    this.stopped = true;
    this.api.close();
    this.second?.api.close();
    await this.workspace.dispose();
  }
}
