import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { toYaml } from '../../src/kubernetes/yaml';
import { git } from '../support/git';
import { cli, scratchDir } from '../support/process';
import { createKubeflow, find, objectsIn } from '../support/synth';
import { toolsEnv } from '../support/tools';

process.env.PATH = toolsEnv().PATH;

const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', annotations: { team: 'a' } } };
const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: 'shared' } };
const homeless = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'homeless' } };
const workload = (name: string, pod: object) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: { template: { metadata: { labels: { app: name } }, spec: pod } },
});
const password = { envFrom: [{ secretRef: { name: 'login' } }] };

const FILES = {
  'example/kustomization.yaml': toYaml({
    resources: ['../common/shop-basics/base', '../applications/shop/overlays/main/'],
  }),
  'common/shop-basics/base/kustomization.yaml': toYaml({ resources: ['all.yaml'] }),
  'common/shop-basics/base/all.yaml': toYaml(namespace, role, homeless),
  'applications/shop/overlays/main/kustomization.yaml': toYaml({
    namespace: 'shop',
    resources: ['all.yaml'],
    configMapGenerator: [{ name: 'settings', literals: ['colour=blue'] }],
    secretGenerator: [{ name: 'login', literals: ['password=open-sesame'] }],
  }),
  'applications/shop/overlays/main/all.yaml': toYaml(
    role,
    { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'stock' } },
    workload('db', {
      containers: [{ name: 'db', image: 'db:1', ...password }],
      volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'stock' } }],
    }),
    workload('web', {
      containers: [{ name: 'web', image: 'web:1', ...password }],
      volumes: [{ name: 'v', configMap: { name: 'settings' } }],
    }),
  ),
};

const fork = scratchDir();
const catalog = join(scratchDir(), 'shop.json');

function commit(files: Record<string, string>, tag: string) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(fork, path)), { recursive: true });
    writeFileSync(join(fork, path), text);
  }
  git(fork, ['add', '--all']);
  git(fork, ['commit', '--quiet', '--message', tag]);
  git(fork, ['tag', '--annotate', '--message', tag, tag]);
}

beforeAll(() => {
  git(fork, ['init', '--quiet']);
  commit(FILES, 'v9');
  expect(cli(['catalog', '--upstream', `${fork}#v9`, '--out', catalog])).toMatchObject({ status: 0, stderr: '' });
});

const shop = (props: object = {}) =>
  createKubeflow({ release: catalog, delivery: 'rendered', login: undefined, ...props }).kubeflow;

test("a fork's catalog pins its commit, and holds no value", () => {
  const text = readFileSync(catalog, 'utf8');
  expect(JSON.parse(text).release).toMatchObject({ name: 'v9', commit: git(fork, ['rev-parse', 'v9^{commit}']) });
  expect(text).not.toMatch(/open-sesame|b3Blbi1zZXNhbWU|blue/);
});

test('components that the project has never seen are layered and ordered from their own objects', () => {
  const { plan, files } = shop().synthesize();
  expect(plan.objects.map(({ key, application, wave }) => [key, application, wave])).toEqual([
    ['ClusterRole.rbac.authorization.k8s.io/shared', 'kubeflow-infrastructure', 2],
    ['ConfigMap/shop/settings', 'kubeflow', 3],
    ['Deployment.apps/shop/db', 'kubeflow', 7],
    ['Deployment.apps/shop/web', 'kubeflow', 8],
    ['Namespace/shop', 'kubeflow-infrastructure', 1],
    ['PersistentVolumeClaim/shop/stock', 'kubeflow', 7],
    ['ServiceAccount/kubeflow/homeless', 'kubeflow-infrastructure', 3],
  ]);
  const objects = objectsIn(files, 'manifests/');
  expect(find(objects, 'Namespace', 'shop').metadata.annotations.team).toBe('a');
  expect(find(objects, 'ServiceAccount', 'homeless').metadata.annotations).toEqual({
    'argocd.argoproj.io/sync-options': 'Validate=false',
    'argocd.argoproj.io/sync-wave': '3',
  });
  expect(plan.credentials).toMatchObject([{ namespace: 'shop', name: 'login', keys: ['password'] }]);
  expect(find(objects, 'Deployment', 'web').spec.template.spec.containers[0].envFrom).toEqual(password.envFrom);
});

test('any text comes through kustomize as the same text', async () => {
  const numberLike = fc.string({ unit: fc.constantFrom(...'0179xXoObe_.:+-'), maxLength: 7 });
  const wordLike = fc.constantFrom(
    'yes',
    'No',
    'ON',
    'y',
    'null',
    '~',
    '.inf',
    '.NaN',
    '<<',
    '=',
    '2026-1-2',
    '2026-01-02 3:4:5',
    '- a',
    'a: b',
    '#',
    '---\n',
    ' a\n\n',
  );
  const texts = await fc.sample(fc.oneof(numberLike, wordLike, fc.string()), { seed: 2603, numRuns: 1500 });
  const data = Object.fromEntries(texts.map((text, index) => [`k${index}`, text]));
  const kubeflow = shop();
  kubeflow.object('ConfigMap', 'settings').patch({ data });
  expect(find(objectsIn(kubeflow.synthesize().files, 'manifests/'), 'ConfigMap', 'settings').data).toEqual({
    colour: 'blue',
    ...data,
  });
});

test('an upstream that differs from the catalog is refused', () => {
  commit(
    {
      'common/shop-basics/base/all.yaml': toYaml(namespace, role, homeless, {
        ...role,
        metadata: { name: 'surprise' },
      }),
    },
    'v10',
  );
  expect(() => shop({ upstream: `${fork}#v10` }).synthesize()).toThrow(
    /not what the catalog describes.\n.*unknown: ClusterRole.*surprise/,
  );
});
