import { EXTERNAL_S3, s3Key } from '../support/external-data';
import { createKubeflow, find, objectsIn } from '../support/synth';

const owner = 'admin@example.com';
const team = (name: string, more = {}) => ({ name, owner, ...more });
const synthesize = (props: object) => createKubeflow(props).kubeflow.synthesize();
const selfService = { quota: { cpu: 4 } };

test.each<[object, string]>([
  [{ selfService: { quota: {} } }, 'selfService.quota: give at least one limit'],
  [{ selfService, components: { dashboard: false } }, 'selfService: it needs the component dashboard'],
  [{ selfService, s3: EXTERNAL_S3 }, 'could make a profile and read s3.profileCredentials.shared'],
  [{ components: { 'model-registry': true }, profiles: [team('a'), team('b')] }, "modelRegistry: { profiles: ['a'] }"],
  [
    { modelRegistry: { profiles: ['team-c'] }, profiles: [team('team-a')] },
    'there is no profile team-c. Did you mean team-a?',
  ],
  [
    { domain: { host: 'kubeflow-prod.example.org', servingDomain: 'example.org', tls: 'external' } },
    'a model could take this name',
  ],
])('%j is refused', (props, message) => {
  expect(() => synthesize(props)).toThrow(message);
});

test.each([
  { selfService, s3: { ...EXTERNAL_S3, profileCredentials: { byProfile: { a: s3Key('a') } } } },
  { components: { 'model-registry': true }, profiles: [team('a')] },
  { domain: { host: 'kubeflow.example.org', servingDomain: 'example.org', tls: 'external' } },
])('%j is accepted', (props) => {
  expect(synthesize(props).plan.objects).not.toEqual([]);
});

test("the dashboard's record of the owner follows the owner, and a second administrator has the same role", () => {
  const contributors = [{ user: 'deputy@example.com', role: 'admin' }];
  const { files } = synthesize({ profiles: [{ name: 'a', owner: 'new@example.com', contributors }] });
  const bindings = objectsIn(files, 'manifests/kubeflow-profiles/').filter(({ kind }) => kind === 'RoleBinding');
  expect(find(bindings, 'RoleBinding', 'namespaceAdmin').subjects).toMatchObject([{ name: 'new@example.com' }]);
  expect(
    bindings.map(({ metadata: { annotations }, roleRef }) => [annotations.user, annotations.role, roleRef.name]).sort(),
  ).toEqual([
    ['deputy@example.com', 'admin', 'kubeflow-admin'],
    ['new@example.com', 'admin', 'kubeflow-admin'],
  ]);
});
