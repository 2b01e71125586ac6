import { ApiObject, type ApiObjectProps } from 'cdk8s';
import { Deployment } from 'cdk8s-plus-28';
import { GitOpsApp, type Kubeflow, Layer, waive } from '../../../src';
import { parseYaml } from '../../../src/kubernetes/yaml';
import { check } from '../../../src/review/check/check';
import { readInput } from '../../../src/review/input';
import { Installation, installationShape } from '../../../src/constructs/installation';
import { z } from 'zod';
import { configMap, deployment, folderOf, object, widget, widgetCrd, withOptions } from '../../support/check';
import { createKubeflow, find, objectsIn, REPO_URL } from '../../support/synth';

const add = (scope: Layer, manifest: any) =>
  new ApiObject(scope, `${manifest.kind}-${manifest.metadata.name}`, manifest as ApiObjectProps);
const inKubeflow = (base: any) => ({ ...base, metadata: { ...base.metadata, namespace: 'kubeflow' } });
const needsSecret = deployment('app', { envFrom: [{ secretRef: { name: 'login' } }] });

describe('a synthesized folder is judged by its files', () => {
  /** Two layers and no upstream, so that it can be read without kustomize. */
  class Small extends Installation {
    constructor(app: GitOpsApp, folder?: string) {
      super(app, folder ?? 'small', z.object(installationShape).parse({ argocd: { repoUrl: REPO_URL }, folder }));
      const first = new Layer(this, 'first', { wave: 0 });
      add(first, widgetCrd());
      add(first, configMap({ text: 'x'.repeat(300_000) }));
      const project = { name: 'second', namespaces: [], clusterKinds: [], namespacedKinds: [] };
      const second = new Layer(this, 'second', { wave: 1, project });
      add(second, widget());
      add(second, { ...needsSecret, spec: { ...needsSecret.spec, replicas: 2 } });
      const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'app' };
      add(
        second,
        object('autoscaling/v2', 'HorizontalPodAutoscaler', 'app', { spec: { scaleTargetRef, maxReplicas: 3 } }),
      );
      this.addCredential({ namespace: 'default', name: 'login', keys: ['token'] });
    }
  }

  function filesOf(...folders: (string | undefined)[]) {
    const app = new GitOpsApp();
    for (const folder of folders) new Small(app, folder);
    return app.files();
  }

  type Edits = Record<string, (document: any) => unknown>;

  /** Each edit changes the one file whose path has its key in it. */
  async function verdictAfter(edits: Edits, files = filesOf(undefined)) {
    for (const [part, edit] of Object.entries(edits)) {
      const path = [...files.keys()].find((each) => each.includes(part))!;
      const document = parseYaml(files.get(path)!);
      edit(document);
      files.set(path, JSON.stringify(document));
    }
    return [...new Set((await check(folderOf(files))).findings.map(({ severity, rule }) => `${severity} ${rule}`))];
  }

  const WAVE = 'argocd.argoproj.io/sync-wave';
  const dropOptions = ({ metadata }: any) => delete metadata.annotations['argocd.argoproj.io/sync-options'];
  const ignoring =
    (rule: object) =>
    ({ spec }: any) =>
      (spec.ignoreDifferences = [{ group: 'apps', kind: 'Deployment', ...rule }]);

  test.each<[string, Edits, string?]>([
    ['nothing', {}],
    [
      'layers in one wave',
      { 'application.second': ({ metadata }) => (metadata.annotations[WAVE] = '0') },
      'before-crd',
    ],
    ["a layer's wave", { 'application.first': ({ metadata }) => (metadata.annotations[WAVE] = 'one') }, 'invalid-wave'],
    [
      "an object's wave",
      { '/deployment_': ({ metadata }) => (metadata.annotations[WAVE] = '50') },
      'before-dependency',
    ],
    ['no server-side apply', { '/configmap_': dropOptions }, 'too-large'],
    [
      'server-side apply by the Application',
      {
        '/configmap_': dropOptions,
        'application.first': ({ spec }) => spec.syncPolicy.syncOptions.push('ServerSideApply=true'),
      },
    ],
    ['no protection', { '/customresourcedefinition_': dropOptions }, 'unprotected-data'],
    ['no ignore rule', { 'application.second': ({ spec }) => delete spec.ignoreDifferences }, 'controller-owned-field'],
    [
      "another object's ignore rule",
      { 'application.second': ignoring({ name: 'b', jsonPointers: ['/spec/replicas'] }) },
      'controller-owned-field',
    ],
    ['an ignore rule for the kind', { 'application.second': ignoring({ jsonPointers: ['/spec/replicas'] }) }],
    [
      'an empty field',
      { '/customresourcedefinition_': ({ spec }) => (spec.preserveUnknownFields = false) },
      'empty-field',
    ],
    [
      'another Secret',
      { '/deployment_': ({ spec }) => (spec.template.spec.containers[0].envFrom[0].secretRef.name = 'b') },
      'missing-reference',
    ],
    [
      'no cluster kinds',
      { 'project.first': ({ spec }) => delete spec.clusterResourceWhitelist },
      'forbidden-by-project',
    ],
    ['fewer kinds', { 'project.second': ({ spec }) => spec.namespaceResourceWhitelist.pop() }, 'forbidden-by-project'],
    [
      'a denied kind',
      { 'project.first': ({ spec }) => (spec.namespaceResourceBlacklist = [{ group: '', kind: 'Config*' }]) },
      'forbidden-by-project',
    ],
    [
      'other namespaces',
      { 'project.first': ({ spec }) => (spec.destinations[0].namespace = 'team-*') },
      'forbidden-by-project',
    ],
    [
      'a denied namespace',
      { 'project.first': ({ spec }) => spec.destinations.push({ server: '*', namespace: '!def*' }) },
      'forbidden-by-project',
    ],
    ['a pattern that fits', { 'project.first': ({ spec }) => (spec.destinations[0].namespace = 'def*') }],
  ])('%s', async (...[, edits, rule]) => {
    expect(await verdictAfter(edits)).toEqual(rule ? [`error ${rule}`] : []);
  });

  test('a huge source', async () => {
    const verdict = await verdictAfter({ '/configmap_': ({ data }) => (data.text = 'x'.repeat(10_000_000)) });
    expect(verdict).toEqual(['error too-large', 'error source-too-large']);
  });

  test('installations in sub-folders are checked one by one', async () => {
    const files = filesOf('production', 'staging');
    const folder = folderOf(files);
    expect(await check(folder)).toMatchObject({ objects: 10, findings: [] });
    await expect(readInput(folder)).rejects.toThrow('holds several installations');
    expect(await verdictAfter({ 'staging/manifests/first/added/configmap_': dropOptions }, files)).toEqual([
      'error too-large',
    ]);
  });
});

describe('synthesis', () => {
  function synthesize(customize: (kubeflow: Kubeflow, layer: Layer) => unknown) {
    const { kubeflow } = createKubeflow();
    customize(kubeflow, kubeflow.layers.extensions);
    return kubeflow.synthesize();
  }
  const literal = object('v1', 'Secret', 'login', { stringData: { token: 'hunter2' } });

  test.each([
    ['missing-reference', needsSecret],
    ['secret-in-git', literal],
    ['pod-security', inKubeflow(deployment('app', {}, { hostPID: true }))],
    ['public-credential', object('v1', 'Secret', 'mysql-secret', { stringData: { password: '' } })],
    ['unserved-version', object('kubeflow.org/v9', 'Notebook', 'notebook')],
    ['too-large', withOptions('ServerSideApply=false', configMap({ text: 'x'.repeat(300_000) }))],
    ['unprotected-data', withOptions('Prune=true', object('v1', 'Namespace', 'team-a'))],
    ['placeholder-ca-bundle', widgetCrd({ conversion: { webhook: { clientConfig: { caBundle: btoa('todo') } } } })],
  ] as const)('stops at %s, unless it is waived', (rule, manifest) => {
    expect(() => synthesize((_, layer) => add(layer, manifest))).toThrow(`error ${rule}:`);
    const { files } = synthesize((_, layer) => waive(add(layer, manifest), rule, 'a test'));
    expect([...files.values()].join('')).toContain(`waive.cdk8s-kubeflow/${rule}: a test`);
  });

  test("follows changes to upstream's objects, and their waivers", () => {
    const remove = (kubeflow: Kubeflow) => kubeflow.object('ServiceAccount', 'katib-ui').remove();
    expect(() => synthesize(remove)).toThrow(
      'Deployment/kubeflow/katib-ui: its serviceAccount needs ServiceAccount/kubeflow/katib-ui',
    );
    const { files } = synthesize((kubeflow) => {
      remove(kubeflow);
      waive(kubeflow.object('Deployment', 'katib-ui'), 'missing-reference', 'Terraform makes it');
    });
    expect([...files.values()].join('')).toContain('Terraform makes it');
  });

  test('takes declared Secrets, and what belongs to the cluster, as given', () => {
    const { plan } = synthesize((kubeflow, layer) => {
      kubeflow.addCredential({ namespace: 'default', name: 'login', keys: ['token'] });
      add(layer, needsSecret);
      add(layer, deployment('urgent', {}, { priorityClassName: 'high' }));
      const issuerRef = { kind: 'ClusterIssuer', name: 'company' };
      add(layer, object('cert-manager.io/v1', 'Certificate', 'tls', { spec: { secretName: 'tls', issuerRef } }));
    });
    expect(plan.objects.filter(({ key }) => key.includes('/default/'))).toHaveLength(3);
  });

  test('gives an added pod what a restricted namespace wants, and leaves one elsewhere alone', () => {
    const { files } = synthesize((_, layer) => {
      new Deployment(layer, 'helper', { metadata: { name: 'helper' }, containers: [{ image: 'helper:1' }] });
      add(layer, deployment('app'));
    });
    const written = objectsIn(files, 'manifests/kubeflow-extensions/');
    const contextOf = (name: string) =>
      find(written, 'Deployment', name).spec.template.spec.containers[0].securityContext;
    expect(contextOf('helper')).toMatchObject({
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      runAsNonRoot: true,
      seccompProfile: { type: 'RuntimeDefault' },
    });
    expect(contextOf('app')).toBeUndefined();
  });

  test('names the lines that cure a pod which asks for more than its namespace allows', () => {
    const root = inKubeflow(deployment('app', { securityContext: { runAsUser: 0 } }));
    expect(() => synthesize((_, layer) => add(layer, root))).toThrow(
      /the container app does not meet "restricted", which kubeflow enforces[^]*\n +securityContext\.runAsUser: 1000/,
    );
  });

  test('does not take a patch for a whole object', () => {
    const containers = [{ name: 'ml-pipeline-api-server', livenessProbe: { periodSeconds: 9 } }];
    const { files } = synthesize((kubeflow) =>
      kubeflow.object('Deployment', 'ml-pipeline').patch({ spec: { template: { spec: { containers } } } }),
    );
    expect([...files.values()].join('')).toContain('periodSeconds: 9');
  });

  test('prints a warning and goes on', () => {
    const write = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
    synthesize((_, layer) => add(layer, object('kubeflow.org/v1', 'Notebok', 'notebook')));
    expect(write).toHaveBeenCalledWith(expect.stringMatching(/^warning missing-crd[^]*Did you mean Notebook\?/));
    write.mockRestore();
  });

  test('waive refuses an unknown rule, an empty reason and an empty construct', () => {
    const layer = new Layer(new GitOpsApp(), 'layer', { wave: 0 });
    expect(() => waive(layer, 'too-large', 'why')).toThrow('holds no object');
    add(layer, literal);
    expect(() => waive(layer, 'secret-in-gti' as never, 'why')).toThrow('Did you mean secret-in-git?');
    expect(() => waive(layer, 'secret-in-git', ' ')).toThrow('say why');
  });
});
