import { ApiObject } from 'cdk8s';
import type { KubeflowProps } from '../../src';
import { listImages } from '../../src/review/images';
import { parseYaml } from '../../src/kubernetes/yaml';
import { cli, runScript, scratchDir } from '../support/process';
import { mirrorEnv, RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const MIRROR = 'mirror.test:5000/kf';
const OPTIONAL = { 'knative-eventing': true, 'model-registry': true, 'training-operator': true, ray: true } as const;

// This scan shares no code with the product: it reads plain text, line by line.
const textsIn = (value: any, key = ''): string[] => {
  if (typeof value === 'string') return value.includes('\n') ? value.split('\n') : [`${key}: ${value}`];
  return Object.entries(value ?? {}).flatMap(([field, inner]) =>
    textsIn(inner, field === 'value' ? (value.name ?? field) : field),
  );
};
const linesOf = (objects: any[]) =>
  objects.flatMap((object) => textsIn(object).map((line) => `${object.metadata.name} | ${line}`));
const PUBLIC_HOST =
  /(?<![\w./-])([\w.-]+\.)?(docker\.io|gcr\.io|ghcr\.io|quay\.io|nvcr\.io|registry\.k8s\.io|ecr\.aws|pkg\.dev|mcr\.microsoft\.com)\b/;
const IMAGE_VALUE = /\| [^#]*image"? ?[:=] *"?([a-z][^\s",]*[/:][^\s",]+)/i;
const strays = (objects: any[], target: string) =>
  linesOf(objects).filter(
    (line) => PUBLIC_HOST.test(line) || !(IMAGE_VALUE.exec(line)?.[1] ?? target).startsWith(target),
  );

const podsOf = (objects: any[]) => objects.filter(({ apiVersion }) => apiVersion === 'apps/v1');

describe.each<[string, KubeflowProps['components']]>([
  ['26.03.1', { ...OPTIONAL, 'model-catalog': true }],
  ['26.03', { ...OPTIONAL, istio: 'ambient' }],
  ['v1.11.0', { ...OPTIONAL, istio: 'gke', pipelines: 'kubernetes-native' }],
])('%s behind a mirror', (release, components) => {
  const props = { release, components, profiles: [{ name: 'team-a', owner: 'admin@example.com' }] };
  let open: ReturnType<typeof render>;
  let closed: ReturnType<typeof render>;
  beforeAll(() => {
    open = render(props);
    closed = render({ ...props, registry: { mirror: MIRROR, pullSecrets: ['pull'] } });
  }, 300_000);

  test('names no public registry, and no image without a registry', () => {
    expect(strays(open.objects, MIRROR).length).toBeGreaterThan(130);
    expect(strays(closed.objects, MIRROR)).toEqual([]);
  });

  test('lists just the images that the objects name', () => {
    const unread = (object: any) => object.kind === 'ConfigMap' && object.metadata.name === 'values';
    const text = linesOf(closed.objects.filter((object) => !unread(object))).join('\n');
    const named = new Set(text.match(/mirror\.test:5000\/kf\/[^\s",]+/g));
    const listed = listImages(closed.plan).map(({ image }) => image);
    const isWhole = (name: string) => listed.includes(name);
    expect([...named].filter((name) => !isWhole(name)).sort()).toEqual([
      `${MIRROR}/docker.io/istio`,
      `${MIRROR}/docker.io/kserve/art-explainer`,
      `${MIRROR}/ghcr.io/kubeflow/kfp-frontend`,
    ]);
    const { hub, tag } = JSON.parse(find(closed.objects, 'ConfigMap', 'istio-sidecar-injector').data.values).global;
    expect(listed.some((image) => image.startsWith(`${hub}/proxyv2:${tag}`))).toBe(true);
    expect(listed.filter((image) => !named.has(image) && !image.startsWith(`${hub}/proxyv2:${tag}`))).toEqual([
      expect.stringContaining(`${MIRROR}/docker.io/kserve/art-explainer:v0.`),
    ]);
    expect(listImages(closed.plan).map(({ source }) => source)).toEqual(
      listImages(open.plan).map(({ image }) => image),
    );
  });

  test('changes nothing in configuration but the images', () => {
    const short = (text: string) => text.replaceAll(`${MIRROR}/`, '').replace(/docker\.io\/(library\/)?/g, '');
    const changed = closed.objects
      .filter(({ kind }) => kind === 'ConfigMap')
      .flatMap(({ metadata, data = {} }) =>
        Object.entries<string>(data)
          .filter(([, text]) => text.includes(MIRROR))
          .map(([key, text]) => {
            const before = find(
              open.objects,
              'ConfigMap',
              metadata.name.replace(/-[2-9bcdfghkmt]{10}$/, ''),
              metadata.namespace,
            );
            const withoutSecrets = (each: string) =>
              JSON.parse(
                JSON.stringify(parseYaml(short(each)), (field, value) =>
                  field === 'imagePullSecrets' ? undefined : value,
                ),
              );
            return [key, withoutSecrets(text), withoutSecrets(before.data[key])];
          }),
      );
    const keys = ['config', 'values', 'katib-config.yaml', 'spawner_ui_config.yaml', 'storageInitializer'];
    expect(changed.map(([key]) => key)).toEqual(expect.arrayContaining(keys));
    for (const [, after, before] of changed) expect(after).toEqual(before);
  });

  test('gives every pod the pull Secret, and asks for it in each namespace', () => {
    const accounts = ['default', 'default-editor'].map((name) =>
      find(closed.objects, 'ServiceAccount', name, 'team-a'),
    );
    const pods = podsOf(closed.objects);
    for (const holder of [...accounts, ...pods.map(({ spec }) => spec.template.spec)]) {
      expect(holder.imagePullSecrets).toEqual([{ name: 'pull' }]);
    }
    const values = JSON.parse(find(closed.objects, 'ConfigMap', 'istio-sidecar-injector').data.values);
    expect(values.global.imagePullSecrets).toEqual(['pull']);
    const asked = closed.plan.credentials.filter(({ name }) => name === 'pull').map(({ namespace }) => namespace);
    expect(new Set(asked)).toEqual(new Set(['team-a', ...pods.map(({ metadata }) => metadata.namespace)]));
  });
});

test("a user's later patches and objects are mirrored, and what they replace leaves the list", () => {
  const { objects, plan } = render({ components: { only: ['katib'] }, registry: { mirror: MIRROR } }, (kubeflow) => {
    const containers = [{ name: 'proxy', image: 'nginx' }];
    kubeflow.object('Deployment', 'katib-ui').patch({ spec: { template: { spec: { containers } } } });
    kubeflow
      .object('Deployment', 'katib-mysql')
      .jsonPatch([{ op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'mariadb:11' }]);
    kubeflow
      .object('ConfigMap', 'trial-templates')
      .patch({ data: { enasCPUTemplate: null, pytorchJobTemplate: 'image: team/trial:1\n' } });
    kubeflow
      .object('ConfigMap', 'katib-config')
      .setEmbedded('data.katib-config\\.yaml.runtime.earlyStoppings.0.image', 'team/stop:2');
    new ApiObject(kubeflow.layers.extensions, 'job', {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'job' },
      spec: { containers },
    });
  });
  expect(strays(objects, MIRROR)).toEqual([]);
  expect(find(objects, 'ConfigMap', 'trial-templates').data).toEqual({
    'defaultTrialTemplate.yaml': expect.any(String),
    pytorchJobTemplate: `image: ${MIRROR}/docker.io/team/trial:1\n`,
  });
  const images = find(objects, 'Deployment', 'katib-ui').spec.template.spec.containers.map(({ image }: any) => image);
  expect(images).toEqual([`${MIRROR}/docker.io/library/nginx`, expect.stringContaining('katib-ui')]);
  const sources = listImages(plan).map(({ source }) => source);
  expect(sources).toEqual(
    expect.arrayContaining(
      ['library/nginx', 'library/mariadb:11', 'team/trial:1', 'team/stop:2'].map((name) => `docker.io/${name}`),
    ),
  );
  expect(sources.filter((source) => /mysql|medianstop|enas-cnn/.test(source))).toEqual([]);
}, 120_000);

test('the air-gapped example gives the same objects in both deliveries, with no public registry', () => {
  const [linked, rendered] = ['linked', 'rendered'].map((delivery) => {
    const [dist, out] = [scratchDir(), scratchDir()];
    const env = { CDK8S_OUTDIR: dist, KUBEFLOW_DELIVERY: delivery, ...mirrorEnv() };
    expect(runScript('examples/air-gapped/main.ts', [], { env }).status).toBe(0);
    expect(cli(['render', dist, '--out', out], { env }).status).toBe(0);
    const files = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((path) =>
      /(?<!customresourcedefinition_.*)\.yaml$/.test(path),
    );
    return files.sort().map((path) => parseYaml(readFileSync(join(out, path), 'utf8')));
  });
  expect(linked!.length).toBeGreaterThan(500);
  expect(linked).toEqual(rendered);
  expect(strays(linked!, 'registry.example.com/')).toEqual([]);
}, 300_000);

test.each(RELEASES)('on %s, an override reaches every place where its image is spelt', (release) => {
  const images = {
    'docker.io/istio/proxyv2': { tag: '9.9.9' },
    'ghcr.io/kubeflow/kfp-launcher': { name: 'registry.test/launcher', tag: '9.9.9' },
    'quay.io/argoproj/argoexec': { tag: '9.9.9' },
    'kserve/storage-initializer': { tag: '9.9.9' },
    'ghcr.io/kubeflow/kfp-frontend': { tag: '9.9.9' },
  };
  const { objects } = render({ release, images });
  const lines = linesOf(objects.filter(({ metadata }) => metadata.name !== 'values'));
  const named = lines.flatMap(
    (line) => /^[^#]*\b((proxyv2|launcher|argoexec|storage-initializer|kfp-frontend):v?\d[\w.]*)/.exec(line)?.[1] ?? [],
  );
  expect(new Set(named)).toEqual(
    new Set(['proxyv2', 'launcher', 'argoexec', 'storage-initializer', 'kfp-frontend'].map((name) => `${name}:9.9.9`)),
  );
  expect(JSON.parse(find(objects, 'ConfigMap', 'istio-sidecar-injector').data.values).global.tag).toBe('9.9.9');
  expect(lines).toContain('kubeflow-pipelines-profile-controller | FRONTEND_TAG: 9.9.9');
  expect(lines).toContain('ml-pipeline | V2_LAUNCHER_IMAGE: registry.test/launcher:9.9.9');
});
