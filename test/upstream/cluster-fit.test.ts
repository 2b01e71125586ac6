// The checks of bootstrap that read upstream's objects, and the settings that cure what they find.
import { misfitsOf } from '../../src/cluster/bootstrap/fit';
import { wantedObjects } from '../../src/cluster/wanted';
import { writeFiles } from '../support/diff';
import { fakeCluster, node } from '../support/fake-cluster';
import { mirrors } from '../support/mirror';
import { createKubeflow } from '../support/synth';
import { toolsEnv } from '../support/tools';

process.env.PATH = toolsEnv().PATH;

function installation(props: object, customize?: (kubeflow: any) => void) {
  const { kubeflow } = createKubeflow({ ...mirrors(), delivery: 'linked', ...props });
  customize?.(kubeflow);
  const { plan, files } = kubeflow.synthesize();
  const dist = writeFiles(files);
  const on = (nodes: any[]) => ({ dist, plan, hub: fakeCluster([]), cluster: fakeCluster(nodes) });
  return { plan, target: on([]), misfits: (...nodes: any[]) => misfitsOf(on(nodes), {}, new Map()) };
}

const withIstio = (istio: unknown, customize?: (kubeflow: any) => void) =>
  installation({ components: { only: ['kubeflow-namespace'], istio } }, customize);
const advice = (setting: string) => [{ text: expect.stringContaining(`components.istio: ${setting}.`) }];

const gke = node({}, 'v1.34.1-gke.1080000');
const k3s = node({}, 'v1.34.1+k3s1');
const microk8s = node({ 'microk8s.io/cluster': 'true' });
const bareK3s = node({}, 'v1.34.1+k3s1', {}, { 'k3s.io/node-args': '["server","--flannel-backend","none"]' });

test('the standard CNI folders are refused where they are not used', async () => {
  const { misfits } = withIstio(true);
  expect(await misfits(gke)).toEqual(advice("'gke'"));
  expect(await misfits(k3s)).toEqual(advice("'k3s'"));
  expect(await misfits(microk8s)).toEqual(advice("'microk8s'"));
  expect(await misfits(k3s, bareK3s)).toEqual([]);
});

test.each([
  ['gke', gke, '/home/kubernetes/bin', '/etc/cni/net.d', "'k3s'", k3s],
  ['k3s', k3s, '/var/lib/rancher/k3s/data/cni', '/var/lib/rancher/k3s/agent/etc/cni/net.d', 'true', bareK3s],
  [
    'ambient-microk8s',
    microk8s,
    '/var/snap/microk8s/current/opt/cni/bin',
    '/var/snap/microk8s/current/args/cni-network',
    "'ambient-gke'",
    gke,
  ],
])('istio: %s fits its own nodes only', async (istio, own, plugins, configuration, cure, other) => {
  const { plan, target, misfits } = withIstio(istio);
  const agents = plan.objects.filter(({ key }) => key.endsWith('/istio-cni-node'));
  const [agent]: any[] = [...(await wantedObjects(target, {}, agents)).values()];
  expect(agent.spec.template.spec.volumes).toHaveLength(istio.startsWith('ambient') ? 6 : 5);
  expect(agent.spec.template.spec.volumes).toEqual(
    expect.arrayContaining([
      { name: 'cni-bin-dir', hostPath: { path: plugins } },
      { name: 'cni-net-dir', hostPath: { path: configuration } },
    ]),
  );
  expect(await misfits(own)).toEqual([]);
  expect(await misfits(other)).toEqual(advice(cure));
});

test("folders of the user's own are trusted", async () => {
  const volumes = [{ name: 'cni-bin-dir', hostPath: { path: '/data/k3s/data/cni' } }];
  const { misfits } = withIstio('k3s', (kubeflow) =>
    kubeflow.object('DaemonSet', 'istio-cni-node').patch({ spec: { template: { spec: { volumes } } } }),
  );
  expect(await misfits(k3s)).toEqual([]);
});

test('Pipelines on mixed nodes goes by where its pods may land', async () => {
  const scheduling = { nodeSelector: { pool: 'ml' }, tolerations: [{ key: 'ml', operator: 'Exists' }] };
  const { misfits } = installation({ components: { only: ['pipelines'] }, scheduling });
  const arm = (pool: string, key?: string) =>
    node({ 'kubernetes.io/arch': 'arm64', pool }, undefined, { taints: key && [{ key, effect: 'NoSchedule' }] });
  const amd = (pool: string) => node({ pool });
  expect(await misfits(amd('ml'), arm('web'), arm('ml', 'arm'))).toEqual([]);
  expect(await misfits(amd('ml'), arm('ml', 'ml'))).toEqual([
    { isRisk: true, text: expect.stringContaining('scheduling.components.pipelines.nodeSelector') },
  ]);
  expect(await misfits(amd('web'), arm('ml'))).toMatchObject([{ isRisk: false }]);
});
