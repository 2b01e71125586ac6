import { parseYaml } from '../../src/kubernetes/yaml';
import { EXTERNAL_S3 } from '../support/external-data';
import { RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';

const selects = ({ matchLabels = {}, matchExpressions = [] }: any, labels: Record<string, string>): boolean =>
  Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
  matchExpressions.every(({ key, operator, values }: any) => values.includes(labels[key]) === (operator === 'In'));

describe.each([
  ...RELEASES.map((release) => [release, 'the bundled store', {}] as const),
  [RELEASES[0]!, 'an external bucket', { s3: EXTERNAL_S3 }] as const,
])('%s with %s', (release, _store, props) => {
  let objects: any[];
  beforeAll(() => {
    ({ objects } = render({ release, ...props }));
  });
  const podOf = (name: string, kind = 'Deployment') => find(objects, kind, name).spec.template;
  const uiVariable = (wanted: string) =>
    podOf('ml-pipeline-ui').spec.containers[0].env.find(({ name }: any) => name === wanted).value;

  test('the UI loads the guard from its ConfigMap, and restarts when that changes', () => {
    const { metadata, spec } = podOf('ml-pipeline-ui');
    const [, folder, file] = /^--require=(.*)\/(.*)$/.exec(uiVariable('NODE_OPTIONS'))!;
    const mount = spec.containers[0].volumeMounts.find(({ mountPath }: any) => mountPath === folder);
    const { configMap } = spec.volumes.find(({ name }: any) => name === mount.name);
    expect(find(objects, 'ConfigMap', configMap.name, 'kubeflow').data[file!]).toContain('function authorize');
    expect(metadata.annotations).toHaveProperty(['cdk8s-kubeflow/config-hash']);
  });

  test("the UI's account reads no Secret and no Workflow", () => {
    const resources = objects
      .filter(({ subjects }) => subjects?.some(({ name }: any) => name === 'ml-pipeline-ui'))
      .flatMap(({ roleRef }) => find(objects, roleRef.kind, roleRef.name).rules)
      .flatMap((rule) => rule.resources);
    expect(new Set(resources)).toEqual(new Set(['pods', 'pods/log', 'events', 'viewers']));
  });

  test('the UI looks for logs where Argo Workflows archives them', () => {
    const { artifactRepository } = find(objects, 'ConfigMap', 'workflow-controller-configmap').data;
    expect(uiVariable('ARGO_ARCHIVE_LOGS')).toBe('true');
    expect(uiVariable('ARGO_KEYFORMAT')).toBe((parseYaml(artifactRepository) as any).s3.keyFormat);
  });

  test("only the persistence agent reads artifacts with the API server's key", () => {
    const { action, rules } = find(objects, 'AuthorizationPolicy', 'ml-pipeline-deny-artifact-route').spec;
    const agent = podOf('ml-pipeline-persistenceagent').spec.serviceAccountName;
    expect(action).toBe('DENY');
    expect(rules[0].from).toEqual([{ source: { notPrincipals: [`cluster.local/ns/kubeflow/sa/${agent}`] } }]);
  });

  test('only Metacontroller reaches the profile hook', () => {
    const policiesOf = (name: string) =>
      objects.filter(
        ({ kind, metadata, spec }) =>
          kind === 'NetworkPolicy' &&
          metadata.namespace === 'kubeflow' &&
          selects(spec.podSelector, podOf(name).metadata.labels),
      );
    const callers = policiesOf('kubeflow-pipelines-profile-controller').flatMap(({ spec }) => spec.ingress);
    const { selector } = find(objects, 'StatefulSet', 'metacontroller').spec;
    expect(callers).toEqual([{ from: [{ podSelector: selector }] }]);
    expect(policiesOf('mysql').map(({ metadata }) => metadata.name)).toContain('default-allow-same-namespace');
  });
});
