import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HelmChart, KustomizeFolder } from '../../src';
import { scratchDir } from '../support/process';
import { render } from '../support/render';
import { createKubeflow, find, objectsIn } from '../support/synth';

function folderOf(texts: Record<string, string>): string {
  const folder = scratchDir();
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function create() {
  const { app, kubeflow } = createKubeflow({ components: { only: ['kubeflow-namespace'] }, login: undefined });
  return { layer: kubeflow.layers.extensions, written: () => objectsIn(app.files(), 'manifests/kubeflow-extensions/') };
}

test("patches change upstream's objects, in the order of the calls", () => {
  const { objects } = render({ components: { only: ['notebooks'] } }, (kubeflow) => {
    const env = [{ name: 'MODE', value: '0o755' }];
    kubeflow
      .object('Deployment', 'dashboard')
      .patch({ spec: { replicas: 2, template: { spec: { containers: [{ name: 'dashboard', env }] } } } })
      .jsonPatch([{ op: 'replace', path: '/spec/replicas', value: 3 }])
      .patch({ spec: { template: { spec: { containers: [{ name: 'dashboard', livenessProbe: null }] } } } })
      .setWave(15);
    kubeflow.object('VirtualService', 'profiles-kfam').remove();
    const form = kubeflow.object('ConfigMap', 'jupyter-web-app-config');
    form.setEmbedded('data.spawner_ui_config\\.yaml.spawnerFormDefaults.cpu.value', '2');
    kubeflow.object('ConfigMap', 'dashboard-config').setEmbedded('data.settings.DASHBOARD_FORCE_IFRAME', 'false');
  });
  const { metadata, spec } = find(objects, 'Deployment', 'dashboard');
  const [container] = spec.template.spec.containers;
  expect([metadata.annotations['argocd.argoproj.io/sync-wave'], spec.replicas]).toEqual(['15', 3]);
  expect(container.env).toContainEqual({ name: 'MODE', value: '0o755' });
  expect(container.env.length).toBeGreaterThan(1);
  expect(container.livenessProbe).toBeUndefined();
  expect(() => find(objects, 'VirtualService', 'profiles-kfam')).toThrow('found 0');
  expect(find(objects, 'ConfigMap', 'jupyter-web-app-config').data['spawner_ui_config.yaml']).toContain('value: "2"');
  const { settings } = find(objects, 'ConfigMap', 'dashboard-config').data;
  expect(JSON.parse(settings).DASHBOARD_FORCE_IFRAME).toBe(false);
});

describe('KustomizeFolder', () => {
  test('adds what the folder builds to', () => {
    const { layer, written } = create();
    const path = folderOf({ 'kustomization.yaml': 'configMapGenerator: [{name: settings, literals: [a=1]}]' });
    new KustomizeFolder(layer, 'mine', { path }).object('ConfigMap', 'settings').metadata.addLabel('team', 'a');
    expect(find(written(), 'ConfigMap', 'settings', 'kubeflow')).toMatchObject({
      metadata: { labels: { team: 'a' } },
      data: { a: '1' },
    });
  });

  test("fails with kustomize's reason", () => {
    const path = folderOf({ 'kustomization.yaml': 'resources: [gone.yaml]' });
    expect(() => new KustomizeFolder(create().layer, 'mine', { path })).toThrow(/could not build .*gone.yaml/s);
  });
});

describe('HelmChart', () => {
  const chart = folderOf({
    'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0',
    'values.yaml': 'data: {kept: a, dropped: b}',
    'crds/widgets.yaml': `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
      metadata: {name: widgets.example.com},
      spec: {group: example.com, scope: Cluster, names: {kind: Widget, plural: widgets},
        versions: [{name: v1, served: true, storage: true}]}}`,
    'templates/all.yaml': `apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}, annotations: null}
data: {{ toJson .Values.data }}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: one}
spec: {home: {{ .Release.Namespace }}, kube: {{ .Capabilities.KubeVersion.Version }}, api: {{ .Capabilities.APIVersions.Has "a.io/v1" }} }
{{- if .Values.generate }}
---
apiVersion: v1
kind: Secret
metadata: {name: generated}
stringData: {password: {{ randAlphaNum 20 | quote }} }
{{- end }}`,
  });

  test('adds its objects and CRDs, with values as text', () => {
    const { layer, written } = create();
    const values = { data: { dropped: null, text: 'a,b=c "d"\n0644' } };
    new HelmChart(layer, 'demo', {
      chart,
      values,
      namespace: 'default',
      kubeVersion: '1.33.0',
      apiVersions: ['a.io/v1'],
    });
    const objects = written();
    expect(find(objects, 'ConfigMap', 'demo', 'default').data).toEqual({ kept: 'a', text: values.data.text });
    const widget = find(objects, 'Widget', 'one');
    expect(widget.spec).toEqual({ home: 'default', kube: 'v1.33.0', api: true });
    expect(widget.metadata.namespace).toBeUndefined();
  });

  test('a generated password stops synthesis until its object is removed', () => {
    const { layer, written } = create();
    const release = new HelmChart(layer, 'demo', { chart, values: { generate: true } });
    expect(written).toThrow(/generated: the chart makes it differently each time/);
    release.object('Secret', 'generated').remove();
    expect(written()).toHaveLength(3);
  });

  test.each([
    [{ chart: 'oci://registry.example.com/demo' }, 'version: a remote chart needs one'],
    [{ chart: 'demo', repo: 'https://charts.example.com', version: '^1.0.0' }, 'use one exact version'],
    [{ chart: 'stable/demo' }, 'there is no such folder'],
  ])('%j is refused before Helm runs', (props, message) => {
    expect(() => new HelmChart(create().layer, 'demo', props)).toThrow(message);
  });
});
