import { ApiObject } from 'cdk8s';
import type { Construct } from 'constructs';
import { Layer } from '../constructs/layer';
import { validate } from '../util/validate';
import { HelmApplication } from './applications';
import { CHART_NAMES, PLATFORM_CHARTS, type PlatformChartName } from './charts';
import { Platform } from './platform';
import { chartProps } from './preset-charts';
import { addLayer2, addRoutes, addSecretStore, SECRET_STORE } from './preset-configuration';
import { type PlatformPresetProps, presetSchema } from './preset-props';

/** Its Prometheus reads the monitors that carry the name of its Helm release. */
const PROMETHEUS = 'kube-prometheus-stack';
/** They run pods that mount the host. */
const PRIVILEGED: readonly PlatformChartName[] = ['longhorn', PROMETHEUS];
/** Their namespaces are there before Argo CD's first sync. */
const ADOPTED: readonly PlatformChartName[] = ['cilium', 'argocd'];

/** Cilium, Vault, External Secrets, cert-manager, Longhorn, Argo CD itself and kube-prometheus-stack, in waves. */
export class PlatformPreset extends Platform {
  /** Wave -2. */
  readonly namespaces: Layer;
  /** Wave 1: the secret store, routes and layer 2 policies, and what you add. */
  readonly configuration: Layer;
  /** The charts that are enabled, to depend on. */
  readonly charts: Readonly<Partial<Record<PlatformChartName, HelmApplication>>>;

  constructor(scope: Construct, id: string, props: PlatformPresetProps) {
    const settings = validate(presetSchema, props, `The props of ${id} are not valid`);
    const { charts, loadBalancerCidrs, gateway, vaultStorageClass: _vaultStorageClass, ...platform } = settings;
    const has = (name: PlatformChartName): boolean => charts[name] !== false;
    const provides = {
      certManager: has('cert-manager'),
      storageClass: has('longhorn') ? 'longhorn' : undefined,
      secretStore: has('vault') && has('external-secrets') ? SECRET_STORE : undefined,
      prometheus: has(PROMETHEUS)
        ? { namespace: PLATFORM_CHARTS[PROMETHEUS].namespace, labels: { release: PROMETHEUS } }
        : undefined,
    };
    super(scope, id, { ...platform, provides });
    this.namespaces = new Layer(this, `${this.name}-namespaces`, { wave: -2, namespace: 'default' });
    this.configuration = new Layer(this, `${this.name}-configuration`, { wave: 1, namespace: 'default' });

    const enabled = CHART_NAMES.filter(has).map((name) => [name, chartProps(name, settings)] as const);
    this.charts = Object.fromEntries(enabled.map(([name, chart]) => [name, new HelmApplication(this, name, chart)]));
    for (const [name, { namespace }] of enabled.filter(([each]) => !ADOPTED.includes(each))) {
      const labels = PRIVILEGED.includes(name) ? { 'pod-security.kubernetes.io/enforce': 'privileged' } : undefined;
      new ApiObject(this.namespaces, namespace, {
        apiVersion: 'v1',
        kind: 'Namespace',
        metadata: { name: namespace, labels },
      });
    }
    if (provides.secretStore) addSecretStore(this.configuration);
    if (loadBalancerCidrs.length > 0) addLayer2(this.configuration, loadBalancerCidrs);
    if (gateway) addRoutes(this.configuration, gateway);
  }
}
