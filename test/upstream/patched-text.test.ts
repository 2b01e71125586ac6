import { parseKey } from '../../src/kubernetes/identity';
import { parseYaml } from '../../src/kubernetes/yaml';
import { render } from '../support/render';
import { createKubeflow, find } from '../support/synth';

const TEXTS = ['pid=$$', '$$$', '$(kill $$)', '$$(A)', '$(A)', '$(kfp-namespace)', '$(JWA_PREFIX)', 'a$', 'a\u2028b'];
const NOTES = Object.fromEntries(TEXTS.map((text, at) => [`note-${at}`, text]));

// Pipelines has kustomize `vars` in the first release, and none in the second.
test.each(['26.03', '26.03.1'] as const)('a "$" arrives as typed, in whatever field of %s', (release) => {
  const props = { release, components: { only: ['notebooks', 'pipelines'] } } as const;
  const planned = createKubeflow(props).kubeflow.synthesize().plan.objects;
  const shipped = planned.filter(({ addedBy, component }) => !addedBy && /^(notebooks|pipelines)$/.test(component));
  const ids = shipped.map(({ key }) => parseKey(key)).filter(({ kind }) => kind !== 'CustomResourceDefinition');
  const { objects } = render(props, (kubeflow) => {
    for (const { kind, name, namespace } of ids) kubeflow.object(kind, name, { namespace }).annotate(NOTES);
    kubeflow
      .object('Deployment', 'ml-pipeline')
      .jsonPatch([{ op: 'add', path: '/spec/template/spec/containers/0/args', value: TEXTS }])
      .jsonPatch([{ op: 'add', path: '/spec/template/spec/containers/0/workingDir', value: '/$$' }])
      .patch({ spec: { template: { metadata: { annotations: NOTES } } } });
    kubeflow
      .object('ConfigMap', 'workflow-controller-configmap')
      .patch({ data: NOTES })
      .setEmbedded('data.artifactRepository.s3.keyFormat', '$$');
  });
  expect(ids.length).toBeGreaterThan(100);
  for (const { kind, name, namespace } of ids)
    expect([kind, find(objects, kind, name, namespace).metadata.annotations]).toMatchObject([kind, NOTES]);
  expect(find(objects, 'Deployment', 'ml-pipeline').spec.template).toMatchObject({
    metadata: { annotations: NOTES },
    spec: { containers: [{ args: TEXTS, workingDir: '/$$' }] },
  });
  const { data } = find(objects, 'ConfigMap', 'workflow-controller-configmap');
  expect(data).toMatchObject(NOTES);
  expect(parseYaml(data.artifactRepository)).toMatchObject({ s3: { keyFormat: '$$' } });
});

test('text under a new key of embedded JSON or YAML keeps its spelling', () => {
  const texts = [
    '1.10',
    '007',
    '1e3',
    '0x1F',
    '1_000',
    '+1',
    '~',
    'True',
    '2026-01-02',
    '12345678901234567890',
    'a: b',
  ];
  const plain = [2, -1.5, true];
  const { objects } = render({ components: { only: ['notebooks'] } }, (kubeflow) => {
    [...texts, ...plain.map(String)].forEach((text, at) => {
      kubeflow.object('ConfigMap', 'dashboard-config').setEmbedded(`data.settings.v${at}`, text);
      kubeflow.object('ConfigMap', 'jupyter-web-app-config').setEmbedded(`data.spawner_ui_config\\.yaml.v${at}`, text);
    });
  });
  const wanted = Object.fromEntries([...texts, ...plain].map((value, at) => [`v${at}`, value]));
  expect(JSON.parse(find(objects, 'ConfigMap', 'dashboard-config').data.settings)).toMatchObject(wanted);
  const form = find(objects, 'ConfigMap', 'jupyter-web-app-config').data['spawner_ui_config.yaml'];
  expect(parseYaml(form)).toMatchObject(wanted);
});
