import { runInNewContext } from 'node:vm';
import type { Kubeflow, KubeflowProps } from '../../src';
import { diff } from '../../src/review/diff/diff';
import { toMarkdown } from '../../src/review/diff/print/markdown';
import { toText } from '../../src/review/diff/print/text';
import { writeFiles } from '../support/diff';
import { mirrors } from '../support/mirror';
import { createKubeflow } from '../support/synth';
import { toolsEnv } from '../support/tools';

process.env.PATH = toolsEnv().PATH;

function dist(props: Partial<KubeflowProps> = {}, customize?: (kubeflow: Kubeflow) => void): string {
  const { app, kubeflow } = createKubeflow({ ...mirrors(props.release), ...props });
  customize?.(kubeflow);
  return writeFiles(app.files());
}

const current = dist();

test('an installation does not differ from itself, nor its objects between deliveries', async () => {
  expect(toText(await diff(current, current))).toBe('');
  expect((await diff(current, dist({ delivery: 'rendered' }))).installations).toMatchObject([
    { objects: [], dangers: [], steps: [] },
  ]);
});

test('the upgrade from v1.11.0 to 26.03 is right, and fits two screens and a comment', async () => {
  const result = await diff(dist({ release: 'v1.11.0' }), dist({ release: '26.03' }));
  const { release, dangers, images, objects, rbac, schemas } = result.installations[0]!;
  expect(release).toEqual({ before: 'v1.11.0', after: '26.03' });
  expect(dangers).toEqual([]);
  expect(images).toEqual(
    expect.arrayContaining([
      { repository: 'quay.io/jetstack/cert-manager-controller', before: ['v1.16.5'], after: ['v1.19.6'] },
      { repository: 'ghcr.io/kubeflow/kfp-launcher', before: ['2.15.0'], after: ['2.16.1'] },
      { repository: 'kserve/storage-initializer', before: ['v0.15.2'], after: ['v0.16.0'] },
    ]),
  );
  const keys = (wanted: string) => objects.filter(({ type }) => type === wanted).map(({ object }) => object);
  expect(keys('removed')).not.toContain('Service/kubeflow/minio-service');
  expect(keys('added').filter((key) => key.startsWith('CustomResourceDefinition'))).toHaveLength(4);
  expect(rbac.find(({ object }) => object.endsWith('/kubeflow-kubernetes-edit'))).toMatchObject({
    granted: [],
    revoked: ['impersonate on serviceaccounts'],
  });
  expect(schemas.find(({ crd }) => crd === 'revisions.serving.knative.dev')!.removed).toEqual([
    'v1 .spec.containers[].resources.claims',
  ]);

  const lines = toText(result).split('\n');
  expect(lines.length).toBeLessThanOrEqual(100);
  expect(lines.filter(({ length }) => length > 120)).toEqual([]);
  expect(toMarkdown(result).length).toBeLessThanOrEqual(65_536);
});

test('the upgrade from 26.03 has no danger, asks for a backup, and prunes the old dashboard', async () => {
  const { dangers, steps, objects } = (await diff(dist({ release: '26.03' }), dist({ release: '26.03.1' })))
    .installations[0]!;
  expect(dangers).toEqual([]);
  expect(steps).toEqual([expect.stringMatching(/back up Pipelines' database.*2.16.1 to 2.17.0/)]);
  const removed = objects.filter(({ type }) => type === 'removed').map(({ object }) => object);
  expect(removed.filter((key) => key.startsWith('VirtualService'))).toEqual(
    ['centraldashboard', 'kserve-models-web-app'].map((name) => `VirtualService.networking.istio.io/kubeflow/${name}`),
  );
});

test('without its repair, that upgrade changes what cannot change', async () => {
  const after = dist({ release: '26.03.1', repairs: { 'immutable-fields': false } });
  const { dangers } = (await diff(dist({ release: '26.03' }), after)).installations[0]!;
  expect(dangers.map(({ id }) => id)).toEqual([
    'selector-changed',
    'selector-changed',
    'webhook-removed',
    'role-ref-changed',
  ]);
});

test.each([
  ['v1.11.0', '26.03.1', 'Go to 26.03, then to 26.03.1'],
  ['26.03.1', '26.03', 'Stay on 26.03.1'],
])('from %s to %s is a danger', async (from, to, fix) => {
  const { dangers } = (await diff(dist({ release: from }), dist({ release: to }))).installations[0]!;
  expect(dangers[0]).toMatchObject({ id: 'unsupported-upgrade', fix: expect.stringContaining(fix) });
});

test('the line offered for a changed selector ends the danger', async () => {
  const labels = { generation: 'two' };
  const relabel = (kubeflow: Kubeflow) =>
    kubeflow
      .object('Deployment', 'dex')
      .patch({ spec: { selector: { matchLabels: labels }, template: { metadata: { labels } } } });
  const { dangers } = (await diff(current, dist({}, relabel))).installations[0]!;
  expect(dangers).toMatchObject([{ id: 'selector-changed', object: 'Deployment.apps/auth/dex' }]);

  const fixed = dist({}, (kubeflow) => {
    relabel(kubeflow);
    runInNewContext(dangers[0]!.code!, { kubeflow });
  });
  expect((await diff(current, fixed)).installations).toMatchObject([
    { dangers: [], objects: [{ object: 'Deployment.apps/auth/dex' }] },
  ]);
});

const dangersBetween = async (old: string, next: string) =>
  (await diff(old, next)).installations.flatMap(({ dangers }) => dangers);

test('turning Knative Eventing off leaves CRDs without their conversion webhook', async () => {
  const eventing = (on: boolean) => dist({ components: { only: ['notebooks'], 'knative-eventing': on } });
  const lost = (await dangersBetween(eventing(true), eventing(false))).filter(({ id }) => id === 'conversion-lost');
  expect(lost.map(({ object }) => object.split('/')[1])).toContain('eventtypes.eventing.knative.dev');
});

test('another bucket or database host strands the data, and another login does not', async () => {
  const key = { name: 'keys', key: 'key' };
  const credentials = { accessKeyId: key, secretAccessKey: key };
  const external = (
    bucket: string,
    host: string,
    login: object = { credentials, profileCredentials: { shared: credentials } },
    user = 'a',
  ) =>
    dist({
      components: { only: ['pipelines'] },
      s3: { region: 'eu-west-1', bucket, ...login },
      mysql: { pipelines: { host, user, password: key } },
    });
  const old = external('first', 'a.example.com');
  const changes = (await dangersBetween(old, external('second', 'b.example.com'))).map(({ change }) => change).join();
  expect(changes).toContain('bucketName goes from first to second');
  expect(changes).toContain('mysqlHost goes from a.example.com to b.example.com');
  expect(await dangersBetween(old, external('first', 'a.example.com', { role: 'pod-identity' }, 'b'))).toEqual([]);

  const google = (bucket: string) => dist({ components: { only: ['pipelines'] }, gcs: { bucket } });
  expect(await dangersBetween(google('first'), google('second'))).toContainEqual(
    expect.objectContaining({ id: 'data-stranded', change: 'GCS_BUCKET goes from first to second' }),
  );
});

test("an image under a name of the user's own still asks for a backup", async () => {
  const renamed = (tag: string) =>
    dist({
      components: { only: ['pipelines'] },
      images: { 'ghcr.io/kubeflow/kfp-api-server': { name: 'registry.test/api', tag } },
    });
  expect((await diff(renamed('2.17.0'), renamed('2.18.0'))).installations[0]!.steps).toEqual([
    expect.stringContaining("back up Pipelines' database"),
  ]);
});
