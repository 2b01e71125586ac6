import { BUILT_IN } from '../../src/kubernetes/schema/built-in';
import { schemasFromOpenApi } from '../../src/kubernetes/schema/from-openapi';
import { type Lab, startLab } from '../lab';
import { checkObjects, configMap, conversion, object, VERDICTS, widgetCrd } from '../support/check';

const CRDS = 'apiextensions.k8s.io/v1/customresourcedefinitions';
let lab: Lab;
let openApi: unknown;

const established = (name: string) =>
  lab.waitFor(`a verdict on ${name}`, async () => {
    const condition = (await lab.get(CRDS, name))?.status?.conditions?.find(({ type }: any) => type === 'Established');
    return condition?.reason !== 'Installing' && condition;
  });

/** As Argo CD applies it: client-side, unless its annotation says otherwise. */
function tryApply(subject: any) {
  const serverSide = JSON.stringify(subject.metadata).includes('ServerSideApply=true') ? ['--server-side'] : [];
  return lab.run('kubectl', ['apply', '--dry-run=server', ...serverSide, '-f', '-'], {
    input: JSON.stringify(subject),
  });
}

const rulesBrokenBy = async (...objects: object[]) => (await checkObjects(objects)).findings.map(({ rule }) => rule);

beforeAll(async () => {
  lab = await startLab({ argocd: false });
  openApi = await lab.api.call('GET', '/openapi/v2');
  await lab.apply(widgetCrd());
  await established('widgets.example.com');
});
afterAll(() => lab?.stop());

test("the built-in schemas are this API server's", () => {
  expect(schemasFromOpenApi(openApi)).toEqual(BUILT_IN);
});

const REFUSALS: Record<string, RegExp> = {
  'too-large': /Too long/,
  'unknown-field': /unknown field/,
  'invalid-value': /cannot be handled|is invalid|cannot unmarshal/,
  'selector-mismatch': /`selector` does not match template/,
  'invalid-name': /metadata\.(name|labels): Invalid value/,
  'unknown-kind': /no matches for kind|no kind .* is registered/,
  'unserved-version': /no matches for kind/,
};

test.each(VERDICTS)('the API server and check agree on %s', async (_title, rule, subject) => {
  const { code, stderr } = await tryApply(subject);
  expect({ code, stderr }).toEqual(
    rule ? { code: 1, stderr: expect.stringMatching(REFUSALS[rule]!) } : { code: 0, stderr: '' },
  );
  expect(await rulesBrokenBy(widgetCrd(), subject)).toEqual(rule ? [rule] : []);
});

test.each([
  ['with', { caBundle: 'Cg==' }, 'False', ['placeholder-ca-bundle']],
  ['without', {}, 'True', []],
])('a CRD %s a placeholder caBundle', async (title, clientConfig, status, rules) => {
  const crd = widgetCrd(conversion(clientConfig), `${title}.example.com`);
  await lab.apply(crd);
  expect(await established(crd.metadata.name)).toMatchObject({ status });
  expect(await rulesBrokenBy(crd)).toEqual(rules);
});

test('a webhook with a placeholder caBundle refuses what it intercepts', async () => {
  const webhook = object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', 'placeholder', {
    webhooks: [
      {
        name: 'placeholder.example.com',
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { service: { namespace: 'default', name: 'server' }, caBundle: 'Cg==' },
        rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['configmaps'] }],
      },
    ],
  });
  await lab.apply(webhook);
  const refusal = await lab.waitFor('a refusal', async () => (await tryApply(configMap())).stderr);
  expect(refusal).toContain('unable to load root certificates');
  expect(await rulesBrokenBy(webhook)).toEqual(['placeholder-ca-bundle']);
});
