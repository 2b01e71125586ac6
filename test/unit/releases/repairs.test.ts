import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openFlaws } from '../../../src/dist/flaws';
import { summarize } from '../../../src/plan/summary';
import { RELEASES } from '../../../src/upstream/releases';
import { EXTERNAL_S3 } from '../../support/external-data';
import { ROOT } from '../../support/process';
import { createKubeflow, patchesOf } from '../../support/synth';

const components = { 'model-catalog': true, 'knative-eventing': true };
const planOf = (props: object = {}) => createKubeflow(props).kubeflow.synthesize().plan;
const imagesOf = (props: object) =>
  new Set(planOf(props).objects.flatMap(({ images = [] }) => images.map(({ image }) => image)));
const sourcesOf = (props: object) => openFlaws(planOf(props)).map(({ source }) => source);

describe.each(RELEASES.map((table) => [table.name, table] as const))('%s', (release, { repairs }) => {
  const repaired = createKubeflow({ release, components }).kubeflow.synthesize();

  test.each(repairs.map(({ id, reason }) => [id, reason]))(
    'the repair %s changes something, and is reported when it is off',
    (id, reason) => {
      const { plan } = createKubeflow({ release, components, repairs: { [id]: false } }).kubeflow.synthesize();
      expect(plan.objects).not.toEqual(repaired.plan.objects);
      expect(summarize(plan)).toContain(reason);
      expect(summarize(repaired.plan)).not.toContain(reason);
    },
  );

  test('no image that a source names a version for floats', () => {
    expect(
      [...imagesOf({ release })].filter((image) => /mysql:8\.\d$|explainer:latest|seaweedfs:4\.00/.test(image)),
    ).toEqual([]);
  });
});

test.each([
  ['26.03.1', ['controller:2.5.2', 'cert-manager-controller:v1.20.3', 'kfp-api-server:2.17.0', 'argoexec:v4.0.5']],
  [
    '26.03',
    [
      'controller:2.5.2',
      'cert-manager-acmesolver:v1.19.6',
      'kfp-launcher:2.16.1',
      'argoexec:v3.7.18',
      'oauth2-proxy:v7.15.2',
    ],
  ],
  ['v1.11.0', ['controller:2.4.0', 'cert-manager-webhook:v1.16.5', 'kfp-driver:2.15.0', 'workflow-controller:v3.7.18']],
])('%s runs %j', (release, wanted) => {
  expect([...imagesOf({ release })].map((image) => image.split('/').at(-1))).toEqual(expect.arrayContaining(wanted));
});

test('a misspelt repair is refused', () => {
  expect(() => planOf({ repairs: { 'log-rout': false } })).toThrow('Did you mean log-route?');
});

test("with an external bucket, the profile hook's command stays as it is", () => {
  const hook = (props: object) =>
    JSON.stringify(
      patchesOf(createKubeflow(props).kubeflow.object('Deployment', 'kubeflow-pipelines-profile-controller')),
    );
  expect(hook({})).toContain('put_bucket_policy');
  expect(hook({ s3: EXTERNAL_S3 })).not.toContain('put_bucket_policy');
});

test('a flaw goes with its release, its component or its image, but not into a mirror', () => {
  const [injection, cache] = ['CVE-2026-88985', 'CVE-2026-88982'];
  expect(sourcesOf({ release: '26.03' })).toContain(injection);
  expect(sourcesOf({})).not.toContain(injection);
  expect(sourcesOf({ registry: { mirror: 'mirror.test' } })).toContain(cache);
  expect(sourcesOf({ components: { pipelines: false } })).not.toContain(cache);
  expect(sourcesOf({ images: { 'ghcr.io/kubeflow/kfp-cache-server': { tag: '2.18.0' } } })).not.toContain(cache);
});

test('an override of an image that there is not is refused', () => {
  expect(() => planOf({ images: { 'ghcr.io/kubeflow/kfp-frontent': { tag: '2' } } })).toThrow(
    'Did you mean ghcr.io/kubeflow/kfp-frontend?',
  );
});

test('the manual lists every repair', () => {
  const table = readFileSync(join(ROOT, 'docs/differences.md'), 'utf8').split('## Repairs')[1]!;
  const ids = new Set(RELEASES.flatMap(({ repairs }) => repairs.map(({ id }) => id)));
  expect(new Set(table.match(/(?<=^\| `)[a-z-]+(?=`)/gm))).toEqual(ids);
});
