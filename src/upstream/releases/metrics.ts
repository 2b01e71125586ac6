// Where upstream's programs serve metrics without asking for a token.

import type { ComponentName } from './names';

export interface MetricsPage {
  readonly port: number;
  /** By default `/metrics`. */
  readonly path?: string;
  /** It has a certificate that the program makes up as it starts. */
  readonly https?: true;
  /** The port also serves the program's API. */
  readonly besideApi?: true;
  /** Fields for its main container, without which it serves none. */
  readonly container?: Readonly<Record<string, unknown>>;
  /** Keys for a ConfigMap in its namespace, without which it serves none. */
  readonly settings?: { readonly name: string; readonly data: Readonly<Record<string, string>> };
}

const each = (names: readonly string[], page: MetricsPage): Record<string, MetricsPage> =>
  Object.fromEntries(names.map((name) => [name, page]));
const variable = (name: string, value: string): Record<string, unknown> => ({ env: [{ name, value }] });

const GATEWAY: MetricsPage = { port: 15090, path: '/stats/prometheus' };
const WEB_APP: MetricsPage = { port: 5000, besideApi: true };
/** Its programs read the ConfigMap only as they start, so the variable, which is the default, is there to restart them. */
const KNATIVE: MetricsPage = {
  port: 9090,
  container: variable('METRICS_PROMETHEUS_PORT', '9090'),
  settings: { name: 'config-observability', data: { 'metrics-protocol': 'prometheus' } },
};

/** By component and by workload. A release may lack some. */
export const METRICS: Readonly<Partial<Record<ComponentName, Readonly<Record<string, MetricsPage>>>>> = {
  'cert-manager': each(['cert-manager', 'cert-manager-cainjector', 'cert-manager-webhook'], { port: 9402 }),
  istio: {
    ...each(['istiod', 'istio-cni-node'], { port: 15014 }),
    'istio-ingressgateway': GATEWAY,
    ztunnel: { ...GATEWAY, port: 15020 },
  },
  'cluster-local-gateway': { 'cluster-local-gateway': GATEWAY },
  dex: { dex: { port: 5558, container: { args: ['--telemetry-addr=0.0.0.0:5558'] } } },
  'oauth2-proxy': {
    'oauth2-proxy': { port: 44180, container: variable('OAUTH2_PROXY_METRICS_ADDRESS', '0.0.0.0:44180') },
  },
  'knative-serving': each(
    ['activator', 'autoscaler', 'controller', 'net-istio-controller', 'net-istio-webhook', 'webhook'],
    KNATIVE,
  ),
  'knative-eventing': each(['eventing-controller', 'eventing-webhook'], KNATIVE),
  pipelines: {
    'ml-pipeline': { port: 8888, besideApi: true },
    'workflow-controller': { port: 9090, https: true },
    metacontroller: { port: 9999 },
  },
  katib: { 'katib-controller': { port: 8080 } },
  notebooks: { 'notebook-controller-deployment': { port: 8080 }, 'jupyter-web-app-deployment': WEB_APP },
  volumes: { 'volumes-web-app-deployment': WEB_APP },
  tensorboards: { 'tensorboards-web-app-deployment': WEB_APP },
  profiles: { 'profiles-deployment': { port: 8081, besideApi: true } },
  spark: each(['spark-operator-controller', 'spark-operator-webhook'], { port: 8080 }),
  'training-operator': { 'training-operator': { port: 8080 } },
  ray: { 'kuberay-operator': { port: 8080 } },
};
