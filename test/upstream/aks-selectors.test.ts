// Argo CD's own jq evaluates the rules.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { aksAdditionsTo, ANY_AKS_ADDITION } from '../../src/argocd/aks-selectors';
import { toYaml } from '../../src/kubernetes/yaml';
import { scratchDir } from '../support/process';
import { ARGOCD_VERSIONS, argoCdPath } from '../support/tools';

const OWN = { key: 'example.org/skip', operator: 'NotIn', values: ['yes'] };
const OTHER = { key: 'example.org/other', operator: 'Exists' };
const NO_CONTROL_PLANE = { key: 'control-plane', operator: 'DoesNotExist' };
const AKS = [
  { key: 'control-plane', operator: 'NotIn', values: ['true'] },
  { key: 'kubernetes.azure.com/managedby', operator: 'NotIn', values: ['aks'] },
];

/** The keys of the expressions that Argo CD leaves out of its comparison. */
function ignored(jqPathExpressions: string[], matchExpressions: object[]) {
  const cwd = scratchDir();
  const [group, kind] = ['admissionregistration.k8s.io', 'MutatingWebhookConfiguration'];
  const webhooks = [
    { name: 'a', namespaceSelector: { matchExpressions } },
    { name: 'b', namespaceSelector: {} },
    { name: 'c' },
  ];
  writeFileSync(join(cwd, 'live.yaml'), toYaml({ apiVersion: `${group}/v1`, kind, metadata: { name: 'x' }, webhooks }));
  const metadata = { name: 'argocd-cm', labels: { 'app.kubernetes.io/part-of': 'argocd' } };
  const data = { [`resource.customizations.ignoreDifferences.${group}_${kind}`]: toYaml({ jqPathExpressions }) };
  writeFileSync(join(cwd, 'cm.yaml'), toYaml({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }));
  const args = [
    'admin',
    'settings',
    'resource-overrides',
    'ignore-differences',
    'live.yaml',
    '--argocd-cm-path=cm.yaml',
  ];
  const output = execFileSync(argoCdPath(ARGOCD_VERSIONS[0]), args, {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { HOME: cwd, PATH: process.env.PATH },
  });
  return [...output.matchAll(/^<.* key: (\S+)/gm)].map(([, key]) => key);
}

const rulesFor = (...matchExpressions: any[]) =>
  aksAdditionsTo([{ name: 'a', resources: [], namespaceSelector: { matchExpressions } }]);
const AKS_KEYS = AKS.map(({ key }) => key);

test.each([
  ['what AKS adds is ignored', [OWN], [OWN, ...AKS], AKS_KEYS],
  ['also beside a declared expression on the same key', [NO_CONTROL_PLANE], [NO_CONTROL_PLANE, ...AKS], AKS_KEYS],
  ['elsewhere nothing is', [NO_CONTROL_PLANE], [NO_CONTROL_PLANE], []],
  ['nor while Git has another selector, so that it is synced', [OTHER], [OWN, ...AKS], []],
])('%s', (_, declared, live, keys) => expect(ignored(rulesFor(...declared), live)).toEqual(keys));

test("a chart's webhooks may have them too", () => {
  expect(ignored(ANY_AKS_ADDITION.jqPathExpressions, [OWN, NO_CONTROL_PLANE, ...AKS])).toEqual(AKS_KEYS);
});
