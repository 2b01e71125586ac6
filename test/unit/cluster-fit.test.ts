// What bootstrap infers about a cluster. The checks that read upstream's objects are in test/upstream/cluster-fit.test.ts.
import { misfitsOf } from '../../src/cluster/bootstrap/fit';
import { CRD } from '../../src/kubernetes/identity';
import { UserError } from '../../src/util/errors';
import { fakeCluster, node, object } from '../support/fake-cluster';
import { createKubeflow } from '../support/synth';

const planOf = (props: object = {}) => createKubeflow(props).kubeflow.synthesize().plan;
const everything = planOf();

async function found(objects: any[], plan = everything, applications: any[] = []) {
  const cluster = fakeCluster(objects);
  const live = new Map(applications.map((each) => [each.metadata.name, each]));
  return (await misfitsOf({ dist: '/nowhere', plan, hub: cluster, cluster }, {}, live)).map(({ text }) => text);
}

const crd = (name: string, metadata?: object) =>
  object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', name, metadata);
const deployment = (path: string, metadata?: object) => object('apps/v1', 'Deployment', path, metadata);
const settings = (name: string, data: object) => object('v1', 'ConfigMap', `kube-system/${name}`, {}, { data });
const corefile = (zones: string) =>
  settings('rke2-coredns', { Corefile: `.:53 {\n  # kubernetes old.test\n  kubernetes ${zones} {\n  }\n}\n` });
const apiService = (clusterIP: string) => object('v1', 'Service', 'default/kubernetes', {}, { spec: { clusterIP } });

describe('the kind of cluster', () => {
  test.each([
    ['OpenShift', node({ 'node.openshift.io/os_id': 'rhcos' })],
    ['OpenShift', crd('securitycontextconstraints.security.openshift.io')],
    ['IPv6-only', apiService('fd00::1')],
    ['IPv6-only', node({}, undefined, { podCIDRs: ['fd00:1::/64'] })],
    ['IPv6-only', { ...node(), status: { addresses: [{ type: 'InternalIP', address: 'fd00::7' }] } }],
    ['domain is corp.test,', corefile('in-addr.arpa corp.test. ip6.arpa')],
    ['domain is corp.test,', settings('kubelet-config', { kubelet: 'kind: X\nclusterDomain: corp.test\n' })],
    ['cni.exclusive', settings('cilium-config', { 'cni-exclusive': 'true' })],
  ])('names %s', async (what, sign) => expect(await found([sign])).toEqual([expect.stringContaining(what)]));

  test.each([
    ['EKS', node({}, 'v1.34.1-eks-113cf36')],
    ['RKE2', node({}, 'v1.34.1+rke2r1')],
    ["another of OpenShift's CRDs", crd('routes.route.openshift.io')],
    ['IPv4', apiService('10.96.0.1')],
    ['dual stack', node({}, undefined, { podCIDRs: ['10.1.0.0/24', 'fd00:1::/64'] })],
    ['the usual domain', corefile('cluster.local. in-addr.arpa ip6.arpa')],
    ['a second domain', corefile('corp.test cluster.local')],
    ['a Corefile with a variable', corefile('{$DOMAIN}')],
    ['Cilium that shares', settings('cilium-config', { 'cni-exclusive': 'false' })],
  ])('accepts %s', async (_, sign) => expect(await found([sign])).toEqual([]));

  test('leaves the CNI to an external Istio', async () => {
    expect(await found([node({}, 'v1.34.1+k3s1')], planOf({ components: { istio: 'external' } }))).toEqual([]);
  });

  test('says so when it cannot read what it would check', async () => {
    expect(await found([node({}, 'v1.34.1+k3s1')])).toEqual([expect.stringMatching(/^Cannot check Istio's CNI/)]);
  });

  test('leaves the choice to a user who may not list nodes', async () => {
    const cluster: any = { list: () => Promise.reject(new UserError('Forbidden')) };
    expect(await misfitsOf({ dist: '/nowhere', plan: everything, hub: cluster, cluster }, {}, new Map())).toEqual([
      { text: 'Cannot check whether this cluster fits: Forbidden' },
    ]);
  });
});

describe('only arm64 nodes', () => {
  const nodes = [node({ 'kubernetes.io/arch': 'arm64' }), node({ 'kubernetes.io/os': 'windows' })];

  test.each([
    ['26.03.1', /\(metadata-grpc-deployment, metadata-writer\)/],
    ['26.03', /cache-server.* more\)/],
  ])('cannot run the Pipelines of %s, from a mirror either', async (release, names) => {
    const texts = await found(nodes, planOf({ release, registry: { mirror: 'registry.test/copy' } }));
    expect(texts).toEqual([expect.stringMatching(/^pipelines has images only for amd64.*would land on arm64/)]);
    expect(texts[0]).toMatch(names);
  });

  test('can run the rest', async () => {
    expect(await found(nodes, planOf({ components: { pipelines: false } }))).toEqual([]);
  });
});

describe('an operator that a setting needs', () => {
  const props = {
    components: { only: ['notebooks'] },
    secrets: { mode: 'external-secrets', store: 'vault' },
    domain: { host: 'kubeflow.test', tls: 'external', gateway: { namespace: 'gateways', name: 'external' } },
    monitoring: { namespace: 'monitoring' },
  };
  const plan = planOf(props);
  const NAMES = [
    'externalsecrets.external-secrets.io',
    'httproutes.gateway.networking.k8s.io',
    'podmonitors.monitoring.coreos.com',
  ];
  const serving = (name: string, versions: object[] = [{ name: 'v1', served: true }]) => ({
    ...crd(name),
    spec: { versions },
  });
  const allBut = (missing?: string) => NAMES.filter((name) => name !== missing).map((name) => serving(name));

  test.each([
    [NAMES[0]!, /kind ExternalSecret.*Install the External Secrets Operator, or change secrets.mode/],
    [NAMES[1]!, /kind HTTPRoute.*Install the Gateway API, or change domain.gateway/],
    [NAMES[2]!, /kind PodMonitor.*Install the Prometheus Operator, or change monitoring.podMonitors/],
  ])('is named without %s, whatever else its group has', async (name, text) => {
    const sibling = serving(name.replace(/^\w+/, 'others'));
    expect(await found([...allBut(name), sibling], plan)).toEqual([expect.stringMatching(text)]);
  });

  test.each([[[{ name: 'v1beta1', served: true }]], [[{ name: 'v1', served: false }]]])(
    'is too old with %j',
    async (versions) => {
      expect(await found([...allBut(NAMES[0]), serving(NAMES[0]!, versions)], plan)).toEqual([
        expect.stringMatching(/not serve ExternalSecret.* in v1. Upgrade the External Secrets/),
      ]);
    },
  );

  test('is fine once it is there, or no longer needed', async () => {
    expect(await found(allBut(), plan)).toEqual([]);
    const monitoring = { ...props.monitoring, podMonitors: false };
    expect(await found(allBut(NAMES[2]), planOf({ ...props, monitoring }))).toEqual([]);
  });

  test('may come with the program, or with its platform', async () => {
    const withCrd = { ...plan, objects: [...plan.objects, { ...plan.objects[0]!, key: `${CRD}/${NAMES[1]}` }] };
    expect(await found(allBut(NAMES[1]), withCrd)).toEqual([]);
    const platform = { ...plan.applications[0]!, name: 'operators', platform: true as const };
    expect(await found([], { ...plan, applications: [platform, ...plan.applications] })).toEqual([]);
  });
});

describe('a component that is already there', () => {
  const CERTIFICATES = 'certificates.cert-manager.io';
  const helm = { annotations: { 'meta.helm.sh/release-name': 'certs' } };
  const tracked = (by: string) => ({ annotations: { 'argocd.argoproj.io/tracking-id': `${by}:apps/Deployment:a/b` } });
  const kubeflow = deployment('kubeflow/profiles-deployment');
  const application = (name: string, rest?: object) =>
    object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, {}, rest);

  test.each([
    [/Helm release certs.*'cert-manager': 'external'/, [crd(CERTIFICATES, helm)]],
    [/Helm release certs/, [kubeflow, crd(CERTIFICATES, helm)]],
    [/another installer.*'istio': 'external'/, [deployment('istio-system/istiod')]],
    [/Application mesh/, [deployment('istio-system/istiod', tracked('team_mesh')), application('mesh'), kubeflow]],
    [
      /Flux.* flows.*'pipelines': false/,
      [crd('workflows.argoproj.io', { labels: { 'kustomize.toolkit.fluxcd.io/name': 'flows' } })],
    ],
    [
      /operator's KnativeServing/,
      [deployment('knative-serving/activator', { ownerReferences: [{ kind: 'KnativeServing' }] })],
    ],
  ])('is named: %s', async (text, objects) => expect(await found(objects)).toEqual([expect.stringMatching(text)]));

  test.each([
    ['a kustomize install', [kubeflow, crd(CERTIFICATES), deployment('istio-system/istiod')]],
    ["a deleted Application's Kubeflow", [kubeflow, deployment('istio-system/istiod', tracked('former'))]],
    ['our own workload', [deployment('istio-system/istiod', tracked('kubeflow-infrastructure'))]],
    [
      'what uninstall kept',
      [crd(CERTIFICATES, { annotations: { 'argocd.argoproj.io/compare-options': 'IgnoreExtraneous' } })],
    ],
    ['a namesake elsewhere', [deployment('shop/mysql', helm)]],
  ])('is not %s', async (_, objects) => expect(await found(objects)).toEqual([]));

  test('is fine once it is external, or once our Application has it', async () => {
    const objects = [crd(CERTIFICATES, helm)];
    expect(await found(objects, planOf({ components: { 'cert-manager': 'external' } }))).toEqual([]);
    const resources = [{ group: 'apiextensions.k8s.io', kind: 'CustomResourceDefinition', name: CERTIFICATES }];
    expect(await found(objects, everything, [application('kubeflow-crds', { status: { resources } })])).toEqual([]);
  });
});
