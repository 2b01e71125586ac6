import { ApiObject } from 'cdk8s';
import * as fc from 'fast-check';
import { relocator } from '../../src/kubeflow/settings/registry';
import { openFlaws } from '../../src/dist/flaws';
import { parseImage, qualifiedImage, raisedTag } from '../../src/kubernetes/image-names';
import { findImages, replaceImages } from '../../src/kubernetes/image-sites';
import { cli, scratchDir } from '../support/process';
import { createKubeflow, find, objectsIn } from '../support/synth';

const toMirror = relocator({ mirror: 'mirror.test/kf', mirrors: {} });

test.each([
  ['mysql:8.4.11', 'mirror.test/kf/docker.io/library/mysql:8.4.11'],
  ['index.docker.io/mysql', 'mirror.test/kf/docker.io/library/mysql'],
  ['kserve/agent:v1', 'mirror.test/kf/docker.io/kserve/agent:v1'],
  [`gcr.io/a/b:1@sha256:${'a'.repeat(64)}`, `mirror.test/kf/gcr.io/a/b:1@sha256:${'a'.repeat(64)}`],
  ['other.test:5000/a', 'mirror.test/kf/other.test-5000/a'],
  ['mirror.test/team/a:1', 'mirror.test/team/a:1'],
])('%s is pulled as %s', (source, target) => expect(toMirror(source)).toBe(target));

test('each registry can have its own mirror, or stay as it is', () => {
  const relocate = relocator({
    mirror: 'ghcr.io/ours',
    mirrors: { 'docker.io': 'cache.test/hub', 'quay.io': 'quay.io' },
  });
  expect(['mysql', 'quay.io/a/b', 'ghcr.io/a/b', 'ghcr.io/ours/b'].map(relocate)).toEqual([
    'cache.test/hub/library/mysql',
    'quay.io/a/b',
    'ghcr.io/ours/ghcr.io/a/b',
    'ghcr.io/ours/b',
  ]);
});

test('a mirrored name is valid, final, and tells its source', async () => {
  const image = fc.stringMatching(/^([a-z]{1,4}\.io\/)?[a-z]{1,4}(\/[a-z]{1,4}){0,2}(:[\w]{1,4})?$/);
  const holds = fc.property(image, (source) => {
    const target = toMirror(source);
    expect(parseImage(target)?.registry).toBe('mirror.test');
    expect(toMirror(target)).toBe(target);
    expect(target).toBe(`mirror.test/kf/${qualifiedImage(source)}`);
  });
  await fc.assert(holds, { seed: 1 });
});

test.each<[object, string[]]>([
  [
    {
      containers: [
        { name: 'a', image: 'nginx' },
        { name: 'b', image: 'auto' },
      ],
    },
    ['nginx'],
  ],
  [
    {
      env: [
        { name: 'JOB_IMAGE', value: 'team/job' },
        { name: 'DB', value: 'mysql:3306' },
      ],
    },
    ['team/job'],
  ],
  [
    { args: ['--image', 'a/b:1', '--side-image=c:2', '--taint=nvidia.com/gpu:NoSchedule', 'quay.io/d/e:3'] },
    ['a/b:1', 'c:2', 'quay.io/d/e:3'],
  ],
  [{ image: { repository: 'team/app', tag: '1.2' } }, ['team/app:1.2']],
  [
    { data: { a: 'runner_image = "team/run:1"\n# image: team/old:1\n', b: 'image: a/b\n---\nimage: c/d\n' } },
    ['team/run:1', 'a/b', 'c/d'],
  ],
  [{ data: { LOGO_IMAGE: 'assets/logo.png', image: 'disabled', url: 'https://ghcr.io/a/b:1', api: 'apps/v1' } }, []],
])('%j names %j', (value, images) => expect([...new Set(findImages(value).map(({ image }) => image))]).toEqual(images));

test.each(['\n', '\r\n'])('text keeps its layout, and names that look like its image (%j)', (newline) => {
  const text = (image: string) =>
    `\uFEFF# ours${newline}containers:${newline}  - { name: nginx,   image: "${image}" }${newline}`;
  expect(replaceImages({ data: { pod: text('nginx') } }, [], toMirror)).toEqual({
    data: { pod: text('mirror.test/kf/docker.io/library/nginx') },
  });
});

test('a tag that stands apart from its name follows it, in fields and in text', () => {
  const pair = (tag: string, other: string) => ({
    version: '1',
    first: { image: { repository: 'team/other', tag: other } },
    second: { image: { repository: 'team/app', tag } },
  });
  const object = (tag: string) => ({ spec: pair(tag, '1'), data: { values: JSON.stringify(pair(tag, '1')) } });
  expect(replaceImages(object('1'), [], (image) => image.replace('team/app:1', 'team/app:2'))).toEqual(object('2'));
});

test.each([
  ['1.28.0', '1.28.10'],
  ['1.28.9-distroless', '1.28.10-distroless'],
  ['1.28', '1.28.10'],
  ['1.28.11', '1.28.11'],
  ['1.2', '1.2'],
  ['1.29.0', '1.29.0'],
  ['v3.7.3', 'v3.7.18'],
  ['latest', 'latest'],
])('the tag %s is raised to %s', (tag, raised) => expect(raisedTag(tag, ['1.28.10', 'v3.7.18'])).toBe(raised));

test('text without an image is never changed', async () => {
  const holds = fc.property(fc.jsonValue(), (value) => {
    const object = { data: { text: JSON.stringify(value) } };
    expect(replaceImages(object, [], toMirror)).toEqual(object);
  });
  await fc.assert(holds, { seed: 1 });
});

test('an added workload keeps its own pull Secret, a Secret in Git is not asked for, and synthesis can be repeated', () => {
  const { kubeflow } = createKubeflow({ registry: { mirror: 'mirror.test/kf/', pullSecrets: ['pull'] } });
  const add = (kind: string, name: string, namespace: string, spec?: object) =>
    new ApiObject(kubeflow.layers.extensions, `${kind}-${namespace}`, {
      apiVersion: 'v1',
      kind,
      metadata: { name, namespace },
      spec,
    });
  const spec = { imagePullSecrets: [{ name: 'own' }], containers: [{ name: 'a', image: 'nginx' }] };
  add('Pod', 'a', 'tools', spec);
  add('Pod', 'b', 'apps', spec);
  add('Secret', 'pull', 'apps');
  const { files, plan } = kubeflow.synthesize();
  expect(find(objectsIn(files, 'manifests/kubeflow-extensions'), 'Pod', 'a').spec).toEqual({
    imagePullSecrets: [{ name: 'own' }, { name: 'pull' }],
    containers: [{ name: 'a', image: 'mirror.test/kf/docker.io/library/nginx' }],
  });
  expect(plan.credentials.filter(({ namespace }) => ['tools', 'apps'].includes(namespace))).toEqual([
    { namespace: 'tools', name: 'pull', keys: ['.dockerconfigjson'] },
  ]);
  expect(kubeflow.synthesize().files).toEqual(files);
});

test("a pull Secret cannot be one of Kubeflow's own", () => {
  expect(() => createKubeflow({ registry: { pullSecrets: ['mysql-secret'] } })).toThrow(
    'kubeflow/mysql-secret, which Kubeflow uses for itself',
  );
});

test("a profile's ServiceAccounts outlast the pull Secrets", () => {
  const profiles = [{ name: 'team-a', owner: 'admin@example.com' }];
  const { files } = createKubeflow({ profiles, registry: { pullSecrets: ['pull'] } }).kubeflow.synthesize();
  const account = find(objectsIn(files, 'manifests/kubeflow-profiles'), 'ServiceAccount', 'default-editor');
  expect(account.metadata.annotations['argocd.argoproj.io/sync-options']).toBe('Prune=false,Delete=false');
});

test('descriptions and pictures are no images', () => {
  const object = {
    metadata: { annotations: { 'example.com/description': 'ghcr.io/a/b:1' } },
    spec: { desc: 'Use ghcr.io/a/b:1 here', env: [{ name: 'BG_IMAGE', value: 'img/a.avif' }] },
  };
  expect(replaceImages(object, [], toMirror)).toEqual(object);
});

test('a notebook image of one word is mirrored', () => {
  const props = { notebooks: { images: { jupyter: ['lab'] } }, registry: { mirror: 'mirror.test' } };
  const { plan } = createKubeflow(props).kubeflow.synthesize();
  expect(plan.objects.flatMap(({ images = [] }) => images.map(({ image }) => image))).toContain(
    'mirror.test/docker.io/library/lab:latest',
  );
});

describe('the images command', () => {
  const run = (props: object, ...args: string[]) => {
    const dist = scratchDir();
    const quiet = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
    createKubeflow(props, dist).app.synth();
    quiet.mockRestore();
    return cli(['images', dist, ...args], { env: { PATH: '' } }).stdout;
  };

  test('prints one image a line, of the enabled components', () => {
    const lines = run({ components: { katib: false } })
      .trimEnd()
      .split('\n');
    expect(lines).toEqual(
      expect.arrayContaining(['docker.io/library/mysql:8.4.11', 'quay.io/argoproj/argoexec:v4.0.5']),
    );
    expect(lines.filter((line) => line.includes('katib') || !parseImage(line))).toEqual([]);
  });

  test('prints source and target for a mirror', () => {
    const props = { registry: { mirror: 'mirror.test' } };
    const [source, image] = ['docker.io/library/mysql:8.4.11', 'mirror.test/docker.io/library/mysql:8.4.11'];
    expect(run(props)).toContain(`\n${source} ${image}\n`);
    expect(JSON.parse(run(props, '--format', 'json')).images).toContainEqual({
      image,
      source,
      components: ['pipelines'],
      objects: ['Deployment.apps/kubeflow/mysql'],
    });
  });

  test('refuses a folder that was not synthesized', () => {
    expect(cli(['images', scratchDir()])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('plan.json'),
    });
  });
});

test('an image under another name keeps its known flaws until its version fixes them', () => {
  const flawsOf = (images: object, image?: string) => {
    const { kubeflow } = createKubeflow({ components: { only: ['pipelines'] }, images } as never);
    const containers = [{ name: 'server', image }];
    if (image) kubeflow.object('Deployment', 'cache-server').patch({ spec: { template: { spec: { containers } } } });
    return openFlaws(kubeflow.synthesize().plan).map(({ source }) => source);
  };
  const cache = (tag?: string) => ({ 'ghcr.io/kubeflow/kfp-cache-server': { name: 'registry.test/cache', tag } });
  expect(flawsOf(cache())).toContain('CVE-2026-88982');
  expect(flawsOf({}, 'registry.test/cache:2.17.0')).toContain('CVE-2026-88982');
  expect(flawsOf(cache('2.18.0'))).not.toContain('CVE-2026-88982');
});
