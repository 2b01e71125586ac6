import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { toolsEnv } from '../support/tools';
import { Api, type KubeObject, type Labels, type Resource } from './api';
import { isRefused, readWrites, type Write } from './audit';
import type { ControlPlane } from './control-plane';
import { diagnose } from './diagnosis';
import type { PodRecord } from './double/pod-ledger';
import type { DoubleSettings } from './double/settings';
import { hasSidecar, isMeshed } from './mesh';
import { keyOf } from './objects';
import { type Daemons, run, type RunOptions, type RunResult } from './processes';
import { listWorkloads } from './workloads';

const CHECKOUT = join(__dirname, '../..');

export interface ClusterOptions {
  /**
   * Whether there is a default StorageClass, `standard`, that binds on WaitForFirstConsumer.
   * @default true
   */
  readonly storageClass?: boolean;
  /**
   * Install External Secrets' CRDs and play its controller. The store that an ExternalSecret names must exist.
   * @default false
   */
  readonly externalSecrets?: boolean;
  /**
   * Give Ingresses and Services of type LoadBalancer an address.
   * @default false
   */
  readonly loadBalancer?: boolean;
  /**
   * Edit every webhook's selector as AKS does.
   * @default false
   */
  readonly aks?: boolean;
  /** Kinds of operators that the cluster has, such as `PodMonitor.monitoring.coreos.com`. They are only stored. */
  readonly kinds?: readonly string[];
  /**
   * How long a pod takes to start.
   * @default 5
   */
  readonly podSeconds?: number;
  /** More labels for the one Node. A pod whose nodeSelector does not match stays Pending. */
  readonly nodeLabels?: Labels;
}

/** One API server with its node double, as a test sees it. */
export class Cluster {
  readonly name: string;
  readonly server: string;
  /** For child processes: the tools on PATH, and a kubeconfig that acts as `user`. */
  readonly env: NodeJS.ProcessEnv;
  /** Acts as `lab`, so its writes never count as the installer's. */
  readonly api: Api;
  private readonly podLedger: string;

  constructor(
    protected readonly plane: ControlPlane,
    protected readonly daemons: Daemons,
  ) {
    this.name = plane.name;
    this.server = plane.connection('lab').server;
    this.env = { ...toolsEnv(), KUBECONFIG: plane.kubeconfig('user'), KUBECACHEDIR: join(plane.dir, 'kube-cache') };
    this.api = new Api(plane.connection('lab'));
    this.podLedger = join(plane.dir, 'pods.jsonl');
  }

  /** Starts the node double, in a process of its own so that a busy test cannot stall it. */
  async startNode(options: ClusterOptions): Promise<void> {
    const { podSeconds = 5, storageClass = true, externalSecrets, loadBalancer, aks, kinds, nodeLabels } = options;
    const settings: DoubleSettings = {
      connection: this.plane.connection('double'),
      podLedger: this.podLedger,
      podSeconds,
      storageClass,
      externalSecrets,
      loadBalancer,
      aks,
      kinds,
      nodeLabels,
    };
    const file = join(this.plane.dir, 'double.json');
    writeFileSync(file, JSON.stringify(settings), { mode: 0o600 });
    const name = `${this.name}-double`;
    const command = [process.execPath, '--require', 'tsx/cjs', join(__dirname, 'double/main.ts'), file];
    this.daemons.start(name, command, { cwd: CHECKOUT });
    await this.daemons.until(name, () => this.daemons.log(name).includes('watching'));
  }

  /** Runs a program with this cluster's environment, and returns whatever its exit code. */
  run(command: string, args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
    return run(command, args, { ...options, env: { ...this.env, ...options.env } });
  }

  /** Returns stdout, or throws with stderr. */
  async kubectl(args: readonly string[], options: RunOptions = {}): Promise<string> {
    const { code, stdout, stderr } = await this.run('kubectl', args, options);
    if (code !== 0) throw new Error(`kubectl ${args.join(' ')} exited with ${code}:\n${stderr}`);
    return stdout;
  }

  /** A server-side apply by `user`. */
  async apply(...items: readonly object[]): Promise<void> {
    const input = JSON.stringify({ apiVersion: 'v1', kind: 'List', items });
    await this.kubectl(['apply', '--server-side', '--force-conflicts', '-f', '-'], { input });
  }

  get(resource: Resource, name: string, namespace?: string): Promise<KubeObject | undefined> {
    return this.api.get(resource, name, namespace);
  }

  list(resource: Resource, namespace?: string): Promise<KubeObject[]> {
    return this.api.list(resource, namespace);
  }

  /** Asks every second until `predicate` gives something truthy, and returns that. A timeout says what is stuck. */
  async waitFor<T>(
    description: string,
    predicate: () => T | Promise<T>,
    timeoutMs = 120_000,
  ): Promise<Exclude<NonNullable<T>, false>> {
    const deadline = Date.now() + timeoutMs;
    for (;;) {
      this.daemons.assertAlive();
      const result = await predicate();
      if (result) return result as Exclude<NonNullable<T>, false>;
      if (Date.now() > deadline) {
        throw new Error(`Waited ${timeoutMs / 1000} s for ${description}.\n${await this.diagnose()}`);
      }
      await sleep(1000);
    }
  }

  diagnose(): Promise<string> {
    const refused = this.refusedWrites().map(
      ({ verb, resource, namespace, name = '', reason }) =>
        `${verb} ${resource} ${keyOf({ namespace, name })}: ${reason}`,
    );
    return diagnose(this.api, refused);
  }

  /** There are workloads, and all are fully available. This also holds between two waves of an install. */
  async allPodsReady(): Promise<boolean> {
    const workloads = await listWorkloads(this.api);
    return workloads.length > 0 && workloads.every(({ ready }) => ready);
  }

  /** Every write that was not a dry run, oldest first. */
  writes(): Write[] {
    return readWrites(this.plane.auditLog);
  }

  /** Writes by Argo CD or the user that the API server refused. A lost race or a repeated delete is no refusal. */
  refusedWrites(): Write[] {
    return this.writes().filter(isRefused);
  }

  /** `namespace/name` of every pod ever created that belongs in the mesh and got no sidecar. */
  async podsWithoutSidecar(): Promise<string[]> {
    const [pods, namespaces] = await Promise.all([this.list('v1/pods'), this.list('v1/namespaces')]);
    const labelsNow = new Map(namespaces.map(({ metadata }) => [metadata.name, metadata.labels]));
    const lines = existsSync(this.podLedger) ? readFileSync(this.podLedger, 'utf8').split('\n').slice(0, -1) : [];
    const records: PodRecord[] = [...lines.map((line) => JSON.parse(line)), ...pods.map((pod) => ({ pod }))];
    // Today's labels count as well: labelling a namespace after its pods were made is an ordering fault too.
    const missed = records.filter(
      ({ pod, namespaceLabels }) =>
        !hasSidecar(pod) &&
        [namespaceLabels, labelsNow.get(pod.metadata.namespace!)].some((labels) => labels && isMeshed(pod, labels)),
    );
    return [...new Set(missed.map(({ pod }) => keyOf(pod.metadata)))];
  }
}
