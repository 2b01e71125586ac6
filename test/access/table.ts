// Who can do what to the profile team-a, and to what all profiles share.
// test/upstream answers the rows with a route, and test/cluster those for the API server.
import type { KubeObject, Resource } from '../lab/api';
import { type CallerName, CALLERS, OTHER_TEAM, TEAM } from './installation';
import type { Hop, Route } from './traffic';

export interface Action {
  readonly verb: string;
  /** Such as `pods/exec` or `viewers.kubeflow.org`. */
  readonly resource: string;
  /** Absent for the whole cluster. */
  readonly namespace?: string;
  /** Admission must accept this, too. */
  readonly object?: readonly [Resource, KubeObject];
  /** The caller has this Deployment act under its own account. */
  readonly through?: Route;
}

interface Cells {
  /** Everybody else is refused. */
  readonly allowed: readonly CallerName[];
  /** Those allowed in version 0.2.0, if they differ. */
  readonly formerly?: readonly CallerName[];
  /** Those allowed where the cluster ignores NetworkPolicies, if they differ. */
  readonly unenforced?: readonly CallerName[];
}

export type Row = Cells & { readonly route?: Route; readonly action?: Action };

const NOBODY = [] as const;
const EDITORS = ['editor', 'secondAdmin', 'owner', 'memberMachine'] as const;
const MEMBERS = ['viewer', ...EDITORS] as const;
const OTHER_EDITORS = ['otherEditor', 'otherMachine'] as const;
const LOGINS = ['loginWithoutProfile', ...MEMBERS, ...OTHER_EDITORS] as const;
const OWN_PODS = ['ownNotebook', 'ownStep'] as const;
const OTHER_PODS = ['otherNotebook', 'otherStep'] as const;
const PODS = [...OWN_PODS, ...OTHER_PODS] as const;
const TEAM_CODE = [...EDITORS, ...OWN_PODS] as const;
const OTHER_CODE = [...OTHER_EDITORS, ...OTHER_PODS] as const;
/** All who are a pod, or can start one. */
const ANY_CODE = [...TEAM_CODE, ...OTHER_CODE] as const;

const DASHBOARD: Hop = ['dashboard|centraldashboard', 8082];
const KFAM: Hop = ['profiles-deployment', 8081];
const NOTEBOOK: Hop = ['notebook', 8888];
const PIPELINES_UI: Hop = ['ml-pipeline-ui', 3000];
const PIPELINES_API: Hop = ['ml-pipeline', 8888];
const METADATA: Hop = ['metadata-grpc-deployment', 8080];
const METADATA_PROXY: Hop = ['metadata-envoy-deployment', 9090];
const LOCAL_GATEWAY: Hop = ['cluster-local-gateway', 8081];
const ACTIVATOR: Hop = ['activator', 8012];
const MODEL: Hop = ['predictor', 8012];
const REGISTRY: Hop = ['model-registry-deployment', 8080];
const REGISTRY_UI: Hop = ['model-registry-ui', 8080];

const PREDICT = 'POST /v1/models/model:predict';
const MODELS = '/api/model_registry/v1alpha3/registered_models';

const outside = (request: string, ...hops: Hop[]): Route => ({ from: 'outside', request, hops });
const inside = (request: string | undefined, ...hops: Hop[]): Route => ({ from: 'pod', request, hops });
const may = (verb: string, resource: string, namespace = TEAM): Action => ({ verb, resource, namespace });

function create(resource: Resource, kind: string, spec: object, namespace = TEAM): Action {
  const parts = resource.split('/');
  const object = { apiVersion: parts.slice(0, -1).join('/'), kind, metadata: { name: 'trial', namespace }, spec };
  const name = parts.length > 2 ? `${parts[2]}.${parts[0]}` : parts[1]!;
  return { ...may('create', name, namespace), object: [resource, object] };
}

const startPod = (spec: object, namespace?: string) =>
  create(
    'v1/pods',
    'Pod',
    { serviceAccountName: 'default-editor', containers: [{ name: 'main', image: 'main' }], ...spec },
    namespace,
  );

const startSpark = (spec: object) =>
  create('sparkoperator.k8s.io/v1beta2/sparkapplications', 'SparkApplication', {
    type: 'Python',
    sparkVersion: '4.0.0',
    mainApplicationFile: 'local:///job.py',
    driver: {},
    executor: {},
    ...spec,
  });

export const TABLE: Readonly<Record<string, Row>> = {
  'open the dashboard': { route: outside('GET /', DASHBOARD), allowed: LOGINS },
  "be the owner to the notebooks' web app": {
    route: { ...outside('GET /', ['jupyter-web-app-deployment', 5000]), asOwner: true },
    allowed: ['owner'],
  },

  // Profiles
  'create a profile through the dashboard': {
    route: outside('POST /kfam/v1/profiles', DASHBOARD, KFAM),
    allowed: NOBODY,
    formerly: LOGINS,
  },
  'create a profile at KFAM itself': { route: outside('POST /kfam/v1/profiles', KFAM), allowed: NOBODY },
  'create a Profile at the API server': {
    action: { verb: 'create', resource: 'profiles.kubeflow.org' },
    allowed: NOBODY,
  },
  "list every profile's members": { route: outside('GET /kfam/v1/bindings', DASHBOARD, KFAM), allowed: LOGINS },
  'add a member': {
    action: may('create', 'rolebindings.rbac.authorization.k8s.io'),
    allowed: ['secondAdmin', 'owner'],
    formerly: ['owner'],
  },
  "change the profile's quota": { action: may('update', 'resourcequotas'), allowed: NOBODY },

  // Code in the profile
  'list notebooks': { action: may('list', 'notebooks.kubeflow.org'), allowed: ['viewer', ...TEAM_CODE] },
  'open a notebook': {
    route: outside('GET /notebook/team-a/notebook/', NOTEBOOK),
    allowed: [...EDITORS, 'ownNotebook'],
  },
  'open a notebook from a pod': {
    route: inside('GET /notebook/team-a/notebook/', NOTEBOOK),
    allowed: [...EDITORS, 'ownNotebook'],
  },
  'open a notebook through the Pipelines UI': {
    route: outside('GET /notebook/team-a/notebook/', PIPELINES_UI, NOTEBOOK),
    allowed: EDITORS,
    formerly: MEMBERS,
  },
  'connect to a pod that has no sidecar': { route: inside(undefined, ['step', 8080]), allowed: ANY_CODE },
  'start a pod': { action: startPod({}), allowed: TEAM_CODE },
  'start a notebook': { action: may('create', 'notebooks.kubeflow.org'), allowed: TEAM_CODE },
  'start a Viewer': {
    action: may('create', 'viewers.kubeflow.org'),
    allowed: TEAM_CODE,
    formerly: ['viewer', ...TEAM_CODE],
  },
  'run a command in a pod': { action: may('create', 'pods/exec'), allowed: TEAM_CODE },
  'read Secrets': { action: may('get', 'secrets'), allowed: TEAM_CODE },
  'start a Spark job': {
    action: startSpark({ sparkConf: { 'spark.kubernetes.namespace': TEAM }, arguments: ['--rows', '5'] }),
    allowed: TEAM_CODE,
  },

  // Beyond the profile
  "start a pod in the other team's profile": { action: startPod({}, OTHER_TEAM), allowed: OTHER_CODE },
  "start a pod in Kubeflow's namespace": { action: may('create', 'pods', 'kubeflow'), allowed: NOBODY },
  "start a pod with the node's files": {
    action: startPod({ volumes: [{ name: 'node', hostPath: { path: '/' } }] }),
    allowed: NOBODY,
  },
  "name another namespace in a Spark job's settings": {
    action: startSpark({ sparkConf: { 'spark.kubernetes.namespace': OTHER_TEAM } }),
    allowed: NOBODY,
    formerly: TEAM_CODE,
  },
  "name another namespace in a Spark job's arguments": {
    action: startSpark({
      mainApplicationFile: '--conf',
      arguments: [`spark.kubernetes.namespace=${OTHER_TEAM}`, 'local:///job.py'],
    }),
    allowed: NOBODY,
    formerly: TEAM_CODE,
  },
  "name another API server within a Spark setting's key": {
    action: startSpark({ sparkConf: { 'spark.master=k8s://https://other.example.org/?a': 'b' } }),
    allowed: NOBODY,
    formerly: TEAM_CODE,
  },
  'create an Ingress': { action: may('create', 'ingresses.networking.k8s.io'), allowed: NOBODY, formerly: TEAM_CODE },
  'have Spark create an Ingress': {
    action: startSpark({
      driverIngressOptions: [
        { servicePort: 80, servicePortName: 'http', ingressURLFormat: 'kubeflow.example.org/dex' },
      ],
    }),
    allowed: NOBODY,
    formerly: TEAM_CODE,
  },
  'create a VirtualService': { action: may('create', 'virtualservices.networking.istio.io'), allowed: NOBODY },
  'claim a host name in Knative': {
    action: { verb: 'create', resource: 'clusterdomainclaims.networking.internal.knative.dev' },
    allowed: NOBODY,
  },
  "change the profile's mesh policies": {
    action: may('create', 'authorizationpolicies.security.istio.io'),
    allowed: NOBODY,
  },

  // Models. The activator is on the way while a model has no pod.
  'call a model from outside': { route: outside(PREDICT, LOCAL_GATEWAY, MODEL), allowed: MEMBERS, formerly: NOBODY },
  'call a sleeping model from outside': {
    route: outside(PREDICT, LOCAL_GATEWAY, ACTIVATOR, MODEL),
    allowed: MEMBERS,
    formerly: NOBODY,
  },
  'call a transformer from outside': {
    route: outside(PREDICT, LOCAL_GATEWAY, ['transformer', 8012]),
    allowed: MEMBERS,
    formerly: NOBODY,
  },
  'call an explainer from outside': {
    route: outside('POST /v1/models/model:explain', LOCAL_GATEWAY, ['explainer', 8012]),
    allowed: MEMBERS,
    formerly: NOBODY,
  },
  'call a model on a path that needs no login': {
    route: outside('GET /dex/model', LOCAL_GATEWAY, MODEL),
    allowed: ['memberMachine'],
    formerly: NOBODY,
  },
  'call a model from a pod, through the local gateway': {
    route: inside(PREDICT, LOCAL_GATEWAY, MODEL),
    allowed: EDITORS,
    formerly: NOBODY,
  },
  'call a sleeping model from a pod': { route: inside(PREDICT, ACTIVATOR, MODEL), allowed: EDITORS, formerly: NOBODY },
  'call a sleeping model from a pod, by gRPC': {
    route: inside(
      'POST /inference.GRPCInferenceService/ModelInfer',
      LOCAL_GATEWAY,
      ['activator', 8013],
      ['predictor', 8013],
    ),
    allowed: EDITORS,
    formerly: NOBODY,
  },
  'call a model from a pod, directly': { route: inside(PREDICT, MODEL), allowed: [...EDITORS, 'ownNotebook'] },
  "read a model's /metrics": {
    route: outside('GET /metrics', LOCAL_GATEWAY, MODEL),
    allowed: [...LOGINS, ...PODS],
    formerly: LOGINS,
  },

  // Pipelines
  'call the Pipelines API, which checks the caller': {
    route: inside('GET /apis/v2beta1/runs', PIPELINES_API),
    allowed: ANY_CODE,
  },
  'be the owner to the Pipelines API, from a pod': {
    route: { ...inside('GET /apis/v2beta1/runs', PIPELINES_API), asOwner: true },
    allowed: NOBODY,
  },
  'be the owner to the Pipelines API, through its UI': {
    route: { ...outside('GET /apis/v2beta1/runs', PIPELINES_UI, PIPELINES_API), asOwner: true },
    allowed: ['owner'],
  },
  "read any run's log at the Pipelines API": {
    route: inside('GET /apis/v1alpha1/runs/run/nodes/node/log', PIPELINES_API),
    allowed: NOBODY,
    formerly: ANY_CODE,
  },
  "read any run's log, with an escaped slash": {
    route: inside('GET /apis%2Fv1alpha1%2fruns/run/nodes/node/log', PIPELINES_API),
    allowed: NOBODY,
    formerly: ANY_CODE,
  },
  "read any run's artifact at the Pipelines API": {
    route: inside('GET /apis/v2beta1/runs/run/nodes/node/artifacts/name:read', PIPELINES_API),
    allowed: NOBODY,
    formerly: ANY_CODE,
  },
  "have the Pipelines UI read the profile's Secrets": {
    action: { ...may('get', 'secrets'), through: outside('GET /pipeline/', PIPELINES_UI) },
    allowed: NOBODY,
    formerly: LOGINS,
  },
  "have the Pipelines UI read Kubeflow's Secrets": {
    action: { ...may('get', 'secrets', 'kubeflow'), through: outside('GET /pipeline/', PIPELINES_UI) },
    allowed: NOBODY,
    formerly: LOGINS,
  },
  'ask the profile hook for a key, through the Pipelines UI': {
    route: outside('POST /sync', PIPELINES_UI, ['kubeflow-pipelines-profile-controller', 8080]),
    allowed: NOBODY,
    formerly: LOGINS,
    unenforced: [...LOGINS, ...PODS],
  },
  'ask the profile hook for a key, from a pod': {
    route: inside('POST /sync', ['kubeflow-pipelines-profile-controller', 8080]),
    allowed: NOBODY,
    unenforced: ANY_CODE,
  },
  "reach SeaweedFS's S3 port, which asks for a key": { route: inside('GET /', ['seaweedfs', 8333]), allowed: ANY_CODE },
  "reach SeaweedFS's IAM port, which asks for a key": {
    route: inside('POST /', ['seaweedfs', 8111]),
    allowed: NOBODY,
    unenforced: ANY_CODE,
  },
  ...Object.fromEntries(
    [8888, 9333, 18888, 19333].flatMap((port): [string, Row][] => [
      [`reach SeaweedFS's port ${port} from a pod`, { route: inside('GET /', ['seaweedfs', port]), allowed: NOBODY }],
      [
        `reach SeaweedFS's port ${port} through the Pipelines UI`,
        { route: outside('GET /', PIPELINES_UI, ['seaweedfs', port]), allowed: NOBODY, formerly: LOGINS },
      ],
    ]),
  ),
  "connect to Pipelines' MySQL": { route: inside(undefined, ['mysql', 3306]), allowed: NOBODY },
  "read all profiles' ML Metadata from outside": {
    route: outside('POST /ml_metadata.MetadataStoreService/GetArtifacts', METADATA_PROXY, METADATA),
    allowed: LOGINS,
    unenforced: [...LOGINS, ...PODS],
  },
  "change all profiles' ML Metadata from outside": {
    route: outside('POST /ml_metadata.MetadataStoreService/PutArtifacts', METADATA_PROXY, METADATA),
    allowed: NOBODY,
    formerly: LOGINS,
    unenforced: PODS,
  },
  "read and change all profiles' ML Metadata from a pod": {
    route: inside('POST /ml_metadata.MetadataStoreService/PutArtifacts', METADATA),
    allowed: ANY_CODE,
  },
  "read and change all profiles' Katib metrics": {
    route: inside(undefined, ['katib-db-manager', 6789]),
    allowed: ANY_CODE,
  },

  // Model Registry, which serves team-a
  'read Model Registry': {
    route: outside(`GET ${MODELS}`, REGISTRY),
    allowed: [...MEMBERS, 'ownNotebook'],
    formerly: [...LOGINS, ...PODS],
  },
  'change Model Registry': {
    route: outside(`POST ${MODELS}`, REGISTRY),
    allowed: [...EDITORS, 'ownNotebook'],
    formerly: [...LOGINS, ...PODS],
  },
  'read Model Registry through its UI': {
    route: outside(`GET ${MODELS}`, REGISTRY_UI, REGISTRY),
    allowed: MEMBERS,
    formerly: LOGINS,
  },
  'change Model Registry through its UI': {
    route: outside(`POST ${MODELS}`, REGISTRY_UI, REGISTRY),
    allowed: EDITORS,
    formerly: LOGINS,
  },
  "connect to Model Registry's database, which asks for a password": {
    route: inside(undefined, ['model-registry-db', 3306]),
    allowed: NOBODY,
    unenforced: ANY_CODE,
  },
};

export const CALLER_NAMES = Object.keys(CALLERS) as CallerName[];

/** The rows of one kind, each with those whom it allows, in the order of CALLERS. */
export function expected(kind: 'route' | 'action', column?: 'formerly' | 'unenforced') {
  return Object.fromEntries(
    Object.entries(TABLE)
      .filter(([, row]) => row[kind])
      .map(([name, row]) => {
        const allowed = (column && row[column]) ?? row.allowed;
        return [name, CALLER_NAMES.filter((caller) => allowed.includes(caller))];
      }),
  );
}
