// What the API server and a Prometheus reach, by the evaluator of the access table.
import type { KubeflowProps } from '../../src';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { Mesh } from '../access/mesh';
import { Network } from '../access/network';
import { type Pod, podOf } from '../access/objects';
import { DEFAULT_RELEASE, RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';

const BYPASS = 'traffic.sidecar.istio.io/excludeInboundPorts';
const EVERYTHING = { 'knative-eventing': true, 'training-operator': true, ray: true } as const;

function cluster(props: Partial<KubeflowProps>) {
  const { objects: rendered, files } = render(props);
  const objects = [...rendered, { kind: 'Namespace', metadata: { name: 'kube-system' } }];
  const [network, mesh] = [new Network(objects), new Mesh(objects)];
  const converting = [...files]
    .filter(([path, text]) => path.includes('/customresourcedefinition_') && text.includes('strategy: Webhook'))
    .flatMap(([, text]): any[] => parseYamlDocuments(text));

  const selected = (namespace: string, labels: object) =>
    objects.filter(
      ({ kind, metadata, spec }) =>
        /^(Deployment|StatefulSet|DaemonSet)$/.test(kind) &&
        metadata.namespace === namespace &&
        Object.entries(labels).every(([key, value]) => spec.template.metadata.labels[key] === value),
    );
  function refusal(from: Pod | undefined, workload: any, port: number | string, path?: string) {
    const { metadata, spec } = workload.spec.template;
    const { [BYPASS]: bypassed = '', ...annotations } = metadata.annotations ?? {};
    const to = podOf(objects, workload.metadata.namespace, { metadata: { ...metadata, annotations }, spec });
    const number = typeof port === 'string' ? to.namedPorts[port]! : port;
    if (!network.admits(from, to, number)) return 'no NetworkPolicy admits it';
    // A gateway's policies are on its listeners, of which its statistics are none.
    if (to.proxy === 'gateway' || bypassed.split(',').includes(String(number))) return undefined;
    return mesh.deliver(from, to, number, path ? { method: 'GET', path } : undefined).refusal;
  }
  return { objects, converting, selected, refusal };
}

const podIn = (namespace: string): Pod => ({
  namespace,
  namespaceLabels: { 'kubernetes.io/metadata.name': namespace },
  labels: {},
  account: 'default',
  namedPorts: {},
  proxy: undefined,
});

function unreachableWebhooks({ objects, converting, selected, refusal }: ReturnType<typeof cluster>) {
  const calls = [
    ...objects.flatMap(({ webhooks = [] }) => webhooks),
    ...converting.map(({ spec }) => spec.conversion.webhook),
  ];
  const answers = calls.flatMap(({ clientConfig: { service } }) => {
    const { selector, ports } = find(objects, 'Service', service.name, service.namespace).spec;
    const { port, targetPort = port } = ports.find((each: any) => each.port === (service.port ?? 443));
    return selected(service.namespace, selector).map((server) => [
      server.metadata.name,
      refusal(undefined, server, targetPort),
    ]);
  });
  expect(answers.length).toBeGreaterThan(5);
  return Object.fromEntries(answers.filter(([, why]) => why));
}

describe.each(RELEASES)('%s', (release) => {
  let all: ReturnType<typeof cluster>;
  beforeAll(() => {
    const components = { ...EVERYTHING, pipelines: 'kubernetes-native' } as const;
    all = cluster({ release, components, monitoring: { namespace: 'metrics' } });
  });

  test('the API server reaches every webhook', () => expect(unreachableWebhooks(all)).toEqual({}));

  test('each monitor selects one workload, whose metrics Prometheus can read', () => {
    const monitors = all.objects.filter(({ kind }) => kind === 'PodMonitor');
    expect(monitors.length).toBeGreaterThanOrEqual(30);
    for (const { metadata, spec } of monitors) {
      const [{ path, scheme, relabelings }] = spec.podMetricsEndpoints;
      const port = Number(relabelings[1].replacement.split(':')[1]);
      const found = all
        .selected(spec.namespaceSelector.matchNames[0], spec.selector.matchLabels)
        .filter((each) => each.spec.template.spec.containers.some(({ name }: any) => name === relabelings[0].regex));
      const refusals = found.map((each) => all.refusal(podIn('metrics'), each, port, scheme ? undefined : path));
      expect([metadata.namespace, metadata.name, refusals]).toEqual(['metrics', metadata.name, [undefined]]);
    }
  });

  test.each([
    ['metrics', 'jupyter-web-app-deployment', 5000, '/api/namespaces'],
    ['metrics', 'profiles-deployment', 8081, '/kfam/v1/bindings'],
    ['metrics', 'ml-pipeline', 8887, '/metrics'],
    ['elsewhere', 'workflow-controller', 9090, '/metrics'],
  ])('a pod in %s does not reach %s:%d%s', (namespace, name, port, path) => {
    expect(all.refusal(podIn(namespace), find(all.objects, 'Deployment', name), port, path)).toBeDefined();
  });
});

test('only the webhooks that upstream shuts in get policies', () => {
  const derived = ({ metadata }: any) => metadata.name.endsWith('-for-api-server');
  const { objects } = render({ release: DEFAULT_RELEASE, components: { pipelines: 'kubernetes-native' } });
  expect(
    objects
      .filter(derived)
      .map(({ kind, metadata }) => `${kind}/${metadata.name}`)
      .sort(),
  ).toEqual(
    [
      ...['kserve-localmodel-controller-manager', 'llmisvc-controller-manager', 'ml-pipeline'].flatMap((name) => [
        `AuthorizationPolicy/${name}`,
        `NetworkPolicy/${name}`,
      ]),
      // Upstream's policy for it goes by a label that only the injector adds.
      'NetworkPolicy/kubeflow-trainer-controller-manager',
    ]
      .map((name) => `${name}-for-api-server`)
      .sort(),
  );
});
