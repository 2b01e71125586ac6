import { ApiObject } from 'cdk8s';
import { bindings } from '../../../kubernetes/bindings';
import type { Model } from '../../../plan/model';
import { type Edit, patch, patchContainer, setEmbedded } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { RoleName } from '../../../upstream/releases/names';
import { add, type Change, type PassTools, type Setting } from '../../setting';
import { profilesIn } from '../shared/profile-accounts';
import { isAddress, portOf, type Proxy, type ProxyProps, proxySchema } from './props';
import { proxyVariables } from './variables';

const NAME = 'kubeflow-proxy';

/** Pipelines' API server passes its variables on to every step. */
const CALLERS: readonly RoleName[] = [
  'cert-manager.controller',
  'dex.server',
  'istio.controlPlane',
  'knative-serving.controller',
  'model-catalog.server',
  'pipelines.api',
];

const schema = proxySchema.optional();

export const proxy: Setting<ProxyProps, typeof schema> = {
  schema,
  problems(props, { objects }) {
    const port = portOf(props);
    // On such a port a sidecar reads HTTP, and refuses the tunnel that a client asks the proxy for.
    const isMeshPort = objects.some(({ facts }) => facts.targetPorts?.[port]);
    return isMeshPort && !addressesOf(props)
      ? [
          `proxy.addresses: Kubeflow's Services use port ${port} too, so the mesh must know the proxy by its addresses. List them.`,
        ]
      : [];
  },
  *changes(props, release) {
    yield* callers(props, release);
    yield* meshEntry(props, release);
    if (release.has('poddefaults'))
      yield { type: 'pass', name: 'proxy', run: (model, tools) => withPodDefaults(props, release, model, tools) };
  },
};

const addressesOf = ({ addresses, url }: Proxy): readonly string[] | undefined =>
  addresses ?? (isAddress(url.hostname) ? [url.hostname] : undefined);

function* callers(props: Proxy, release: Release): Iterable<Edit> {
  for (const workload of release.installed(...CALLERS))
    yield patchContainer(workload, { env: proxyVariables(props, release, workload.facts.namespace) });
  for (const ui of release.installed('pipelines.ui')) {
    // It calls its neighbours by address, in plain HTTP, and Node would send that to the proxy too.
    const env = proxyVariables(props, release, ui.facts.namespace).filter(({ name }) => !/^http_/i.test(name));
    yield patchContainer(ui, { env: [...env, { name: 'NODE_USE_ENV_PROXY', value: '1' }] });
  }

  const env = proxyVariables(props, release);
  // Argo's container in each step stores the logs.
  for (const settings of release.installed('pipelines.workflowSettings'))
    yield setEmbedded(settings, 'data.executor.env', env);
  for (const downloader of release.objects.filter(({ facts }) => facts.kind === 'ClusterStorageContainer'))
    yield patch(downloader, { spec: { container: { env } } });
}

/** Has every sidecar pass the proxy's connections on unread. */
function* meshEntry(props: Proxy, release: Release): Iterable<Change> {
  const addresses = addressesOf(props);
  if (!addresses || !(release.has('istio') || release.isExternal('istio'))) return;
  const entry = {
    apiVersion: 'networking.istio.io/v1',
    kind: 'ServiceEntry',
    metadata: { name: NAME, namespace: release.role('istio.controlPlane').facts.namespace },
    // Istio wants a host, and ignores it on a TCP port.
    spec: {
      hosts: [`${NAME}.invalid`],
      addresses,
      ports: [{ name: 'tcp', number: portOf(props), protocol: 'TCP' }],
      location: 'MESH_EXTERNAL',
    },
  };
  yield add({ layer: 'infrastructure', component: 'proxy' }, (scope) => new ApiObject(scope, 'entry', entry));
}

function withPodDefaults(props: Proxy, release: Release, model: Model, { author }: PassTools): Model {
  const { PodDefault } = bindings.podDefault();
  const env = proxyVariables(props, release);
  const spec = { desc: 'Use the HTTP proxy', selector: { matchLabels: { [NAME]: 'true' } }, env };
  const podDefaults = profilesIn(model).flatMap(({ facts, layer, component }) =>
    author(
      { layer, component, origin: 'proxy' },
      (scope) => new PodDefault(scope, NAME, { metadata: { name: NAME, namespace: facts.name }, spec }),
    ),
  );
  return { ...model, objects: [...model.objects, ...podDefaults] };
}
