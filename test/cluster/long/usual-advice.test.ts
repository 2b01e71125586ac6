// The lab can fail: two recipes that circulate each fail in it, for the expected reason.
import { setTimeout as sleep } from 'node:timers/promises';
import { declaredId } from '../../../src/kubernetes/identity';
import { withAnnotations } from '../../../src/kubernetes/manifest';
import { parseYamlDocuments, toYaml } from '../../../src/kubernetes/yaml';
import { floorOf } from '../../../src/ordering/floors';
import { mirrorDir } from '../../support/mirror';
import { MINUTES, useSite } from '../support/site';

jest.setTimeout(15 * MINUTES);

const site = useSite();
const isCrd = ({ kind }: any) => kind === 'CustomResourceDefinition';
let upstream: any[];

beforeAll(async () => {
  upstream = parseYamlDocuments((await site().lab.run('kustomize', ['build', `${mirrorDir()}/example`])).stdout);
});

async function install(name: string, objects: any[], spec: object = {}) {
  const { lab } = site();
  lab.repo.commit({ [`${name}/all.yaml`]: toYaml(...objects) }, name);
  await lab.apply({
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace: 'argocd' },
    spec: {
      project: 'default',
      source: { repoURL: lab.repo.url, path: name, targetRevision: 'main' },
      destination: { server: 'https://kubernetes.default.svc', namespace: 'kubeflow' },
      syncPolicy: { automated: {} },
      ...spec,
    },
  });
  return async () => (await lab.application(name))?.status?.operationState;
}

test('a large CRD fails without server-side apply, even with its annotations ignored', async () => {
  const crd = upstream.find(({ metadata }) => metadata.name === 'sparkapplications.sparkoperator.k8s.io');
  const ignoreDifferences = [
    { group: 'apiextensions.k8s.io', kind: crd.kind, jsonPointers: ['/metadata/annotations'] },
  ];
  const operation = await install('client-side', [crd], { ignoreDifferences });
  await site().lab.waitFor('the refusal', async () => /Too long.*262144/.test((await operation())?.message));
  await site().lab.kubectl(['delete', 'application', 'client-side', '--namespace=argocd']);
});

test('nine waves by kind hang on the claims', async () => {
  const { lab } = site();
  // The CRDs are not what this is about. A change to argocd-cm makes Argo CD read them all at once.
  await lab.apply(...upstream.filter(isCrd));
  await lab.kubectl([
    'patch',
    'configmap',
    'argocd-cm',
    '--namespace=argocd',
    '--patch',
    '{"data":{"resource.customizations.health.a.test_A":"return {}"}}',
  ]);
  const byKind = upstream
    .filter((object) => !isCrd(object))
    .map((object) => withAnnotations(object, { 'argocd.argoproj.io/sync-wave': String(floorOf(declaredId(object))) }));
  const operation = await install('nine-waves', byKind);

  const waitingFor = async () =>
    ((await operation())?.syncResult?.resources ?? [])
      .filter(({ hookPhase }: any) => hookPhase === 'Running')
      .map(({ kind }: any) => kind)
      .join();
  const claims = Array(3).fill('PersistentVolumeClaim').join();
  await lab.waitFor(
    'the sync to wait for the three claims alone',
    async () => (await waitingFor()) === claims,
    10 * MINUTES,
  );
  await sleep(20_000);
  expect(await waitingFor()).toBe(claims);
  expect(await lab.list('v1/pods')).toEqual([]);
});
