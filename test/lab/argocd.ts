import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { argoCrdsDir } from '../support/mirror';
import { argoCdPath } from '../support/tools';
import type { Api, KubeObject, Labels } from './api';
import type { ControlPlane } from './control-plane';
import { conditionOf, encode } from './objects';
import { type Daemons, freePort, isListening } from './processes';

export const ARGOCD_NAMESPACE = 'argocd';
export const APPLICATIONS = 'argoproj.io/v1alpha1/applications';

const CRDS = 'apiextensions.k8s.io/v1/customresourcedefinitions';
const CONTROLLER = 'argocd-application-controller';

/** Argo CD's real processes, with their default timeouts, limits and poll interval. */
export class ArgoCd {
  private version = '';
  private redis = '';
  private repoServer = '';

  constructor(
    private readonly plane: ControlPlane,
    private readonly api: Api,
    private readonly daemons: Daemons,
  ) {}

  async start(version: string, settings: Labels = {}): Promise<void> {
    this.version = version;
    await Promise.all([this.installObjects(settings), this.startRepoServer()]);
    await this.startController();
  }

  async startController(): Promise<void> {
    const metricsPort = await freePort();
    this.launch(CONTROLLER, [
      `--repo-server=${this.repoServer}`,
      `--redis=${this.redis}`,
      // Never called here, but its default is a host name.
      `--commit-server=127.0.0.1:${await freePort()}`,
      `--metrics-port=${metricsPort}`,
    ]);
    await this.daemons.until(CONTROLLER, () => isListening(metricsPort));
  }

  killController(): Promise<void> {
    return this.daemons.kill(CONTROLLER);
  }

  async startApplicationSetController(progressiveSyncs: boolean): Promise<void> {
    const name = 'argocd-applicationset-controller';
    this.launch(name, [
      `--argocd-repo-server=${this.repoServer}`,
      `--enable-progressive-syncs=${progressiveSyncs}`,
      `--metrics-addr=127.0.0.1:${await freePort()}`,
      `--probe-addr=127.0.0.1:${await freePort()}`,
      `--webhook-addr=127.0.0.1:${await freePort()}`,
    ]);
    // A real installation sets the flag through this key, so that is where clients look for it.
    await this.api.create('v1/configmaps', {
      metadata: partOfArgoCd('argocd-cmd-params-cm'),
      data: progressiveSyncs ? { 'applicationsetcontroller.enable.progressive.syncs': 'true' } : {},
    });
    await this.daemons.until(name, () => this.daemons.log(name).includes('Starting workers'));
  }

  async registerCluster(remote: ControlPlane, labels: Labels = {}): Promise<void> {
    const { server, ca, token } = remote.connection('argocd');
    await this.api.create('v1/secrets', {
      metadata: {
        name: `cluster-${remote.name}`,
        namespace: ARGOCD_NAMESPACE,
        labels: { ...labels, 'argocd.argoproj.io/secret-type': 'cluster' },
      },
      stringData: {
        name: remote.name,
        server,
        config: JSON.stringify({ bearerToken: token, tlsClientConfig: { caData: encode(ca) } }),
      },
    });
  }

  private async installObjects(settings: Labels): Promise<void> {
    const { api } = this;
    const folder = argoCrdsDir(this.version);
    const crds = readdirSync(folder)
      .filter((file) => file.endsWith('-crd.yaml'))
      .map((file) => load(readFileSync(join(folder, file), 'utf8')) as KubeObject);
    for (const crd of crds) await api.create(CRDS, crd);
    await api.create('v1/namespaces', { metadata: { name: ARGOCD_NAMESPACE } });
    await api.create('v1/configmaps', { metadata: partOfArgoCd('argocd-cm'), data: settings });
    await api.create('v1/secrets', {
      metadata: partOfArgoCd('argocd-secret'),
      stringData: { 'server.secretkey': randomBytes(32).toString('base64') },
    });
    for (const { metadata } of crds) {
      const established = async () => conditionOf(await api.get(CRDS, metadata.name), 'Established')?.status === 'True';
      await this.daemons.until(`${this.plane.name}-apiserver`, established);
    }
    await api.create('argoproj.io/v1alpha1/appprojects', {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'AppProject',
      metadata: { name: 'default', namespace: ARGOCD_NAMESPACE },
      spec: {
        sourceRepos: ['*'],
        destinations: [{ server: '*', namespace: '*' }],
        clusterResourceWhitelist: [{ group: '*', kind: '*' }],
      },
    });
  }

  private async startRepoServer(): Promise<void> {
    const redisPort = await freePort();
    this.redis = `127.0.0.1:${redisPort}`;
    this.daemons.start('redis', ['redis-server', '--bind', '127.0.0.1', '--port', `${redisPort}`, '--save', '']);
    await this.daemons.until('redis', () => isListening(redisPort));

    const port = await freePort();
    this.repoServer = `127.0.0.1:${port}`;
    this.launch('argocd-repo-server', [
      '--address=127.0.0.1',
      `--port=${port}`,
      '--metrics-address=127.0.0.1',
      `--metrics-port=${await freePort()}`,
      `--redis=${this.redis}`,
    ]);
    await this.daemons.until('argocd-repo-server', () => isListening(port));
  }

  private launch(name: string, args: readonly string[]): void {
    const scratch = (folder: string) => {
      const path = join(this.plane.dir, 'argocd', folder);
      mkdirSync(path, { recursive: true });
      return path;
    };
    this.daemons.start(name, [argoCdPath(this.version), ...args], {
      env: {
        ARGOCD_BINARY_NAME: name,
        ARGOCD_FAKE_IN_CLUSTER: 'true',
        ARGOCD_GPG_ENABLED: 'false',
        ARGOCD_SSH_DATA_PATH: scratch('ssh'),
        ARGOCD_TLS_DATA_PATH: scratch('tls'),
        ARGOCD_PLUGINSOCKFILEPATH: scratch('plugins'),
        ARGOCD_ASK_PASS_SOCK: join(scratch('run'), 'ask-pass'),
        // gRPC would ask DNS for a service configuration, even for an address.
        GRPC_ENABLE_TXT_SERVICE_CONFIG: 'false',
        KUBECONFIG: this.plane.kubeconfig('argocd', ARGOCD_NAMESPACE),
        TMPDIR: scratch('tmp'),
      },
    });
  }
}

/** Synced and Healthy, with no operation pending or running. */
export function isGreen(application: KubeObject | undefined): boolean {
  const { sync, health, operationState } = application?.status ?? {};
  const busy = application?.operation || ['Running', 'Terminating'].includes(operationState?.phase);
  return sync?.status === 'Synced' && health?.status === 'Healthy' && !busy;
}

function partOfArgoCd(name: string) {
  return { name, namespace: ARGOCD_NAMESPACE, labels: { 'app.kubernetes.io/part-of': 'argocd' } };
}
