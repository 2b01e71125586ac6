import { toMarkdown } from '../../../src/review/diff/print/markdown';
import { toText } from '../../../src/review/diff/print/text';
import { diff } from '../../../src/review/diff/diff';
import { distOf } from '../../support/bare-dist';
import { diffOf } from '../../support/diff';
import { binding, claim, object, workload } from '../../support/updates';

const configMap = (name: string, data: object) => object('v1', 'ConfigMap', name, { data });

test('a small change is shown whole, dangers first', async () => {
  const result = await diffOf(
    [configMap('settings', { level: 'info' }), workload('Deployment', { app: 'a' })],
    [configMap('settings', { level: 'debug' }), workload('Deployment', { app: 'b' })],
  );
  expect(toText(result)).toBe(`2 objects changed; 1 danger

Dangers
! selector-changed: The API server refuses that, so the sync fails.
    Deployment/kubeflow/app: spec.selector changes
    Fix: Have Argo CD recreate it with the line shown. Take that line out afterwards: it recreates the object at every
         sync.
      argocd.argoproj.io/sync-options: Replace=true,Force=true

Restarts
~ Deployment/kubeflow/app: for its pod template

Objects of manifests
~ ConfigMap/kubeflow/settings
~     data.level: "info" → "debug"
~ Deployment/kubeflow/app
~     spec.selector.matchLabels.app: "a" → "b"
~     spec.template.metadata.labels.app: "a" → "b"
`);
});

test('a huge change fits two screens and a comment, with its dangers', async () => {
  const many = (value: string) =>
    Array.from({ length: 600 }, (_, index) => [
      configMap(`settings-${index}`, { text: value.repeat(100) }),
      { ...binding(`${value}-${index}`), metadata: { name: `binding-${index}` } },
    ]).flat();
  const result = await diffOf([...many('語'), claim('1Gi')], many('文'));
  expect(toText(result).split('\n').length).toBeLessThanOrEqual(100);
  expect(toText(result, true)).toContain('settings-599');

  const markdown = toMarkdown(result);
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(65_000);
  expect(markdown).toMatch(
    /data-removed[^]*role-ref-changed[^]*<details>[^]*```\n\n<\/details>\n\n\d+ more lines did not fit/,
  );

  const fleet = toMarkdown({ installations: Array(12).fill(result.installations[0]) });
  expect(Buffer.byteLength(fleet)).toBeLessThanOrEqual(65_000);
  expect(fleet.match(/\*\*Dangers\*\*\n\n```diff\n! data-removed/g)!.length).toBeGreaterThanOrEqual(12);
});

test("users' text stays text", async () => {
  const name = 'a\n```\n# @team <img>\u001b[2J';
  const result = await diffOf([configMap('a', {})], [configMap('a', {}), configMap(name, {})]);
  expect(toMarkdown({ installations: [{ ...result.installations[0]!, folder: '*a*<b>' }] })).toBe(
    '### &#42;a&#42;&#60;b&#62;&#58; 1 object added; no danger\n\n**Objects of manifests**\n\n' +
      '````diff\n+ ConfigMap/kubeflow/a\\u{a}```\\u{a}# @team <img>\\u{1b}[2J\n````\n\n',
  );
  expect(toText(result)).not.toContain('\u001b');
});

test('long values are shown where they differ', async () => {
  const version = (end: string) => [configMap('a', { text: 'x'.repeat(900) + end })];
  expect(toText(await diffOf(version('one'), version('two')))).toMatch(/…x{30}one" → …x{30}two"/);
});

test('workloads that restart are named, in place of hashes and renames', async () => {
  const reader = (name: string, source: string, spec: object = {}) => {
    const deployment = workload('Deployment', { app: name }, spec, name);
    deployment.spec.template.spec.containers[0].envFrom = [{ configMapRef: { name: source } }];
    return deployment;
  };
  const version = (level: string, suffix: string, replicas: number) =>
    distOf({
      first: [
        configMap('settings', { level }),
        reader('api', 'settings'),
        configMap(`generated-${suffix}`, {}),
        reader('ui', `generated-${suffix}`),
        configMap('other', {}),
        reader('scaled', 'other', { replicas }),
      ],
    });
  expect(toText(await diff(version('info', '2222222222', 1), version('debug', '4444444444', 2))))
    .toBe(`5 objects changed; no danger

Restarts
~ Deployment/kubeflow/api: for ConfigMap/settings
~ Deployment/kubeflow/ui: for ConfigMap/generated

Objects of first
~ ConfigMap/kubeflow/generated-4444444444 (was generated-2222222222)
~ ConfigMap/kubeflow/settings
~     data.level: "info" → "debug"
~ Deployment/kubeflow/scaled
~     spec.replicas: 1 → 2
`);
});

test("a binding is shown once, unless more than its access changes, and a profile's owner is access", async () => {
  const named = (name: string, group: string, labels?: object) => ({
    ...binding('view', group),
    metadata: { name, labels },
  });
  const profile = (name: string) =>
    object('kubeflow.org/v1', 'Profile', 'team', { spec: { owner: { kind: 'User', name } } });
  const result = await diffOf(
    [named('changed', 'a'), named('labelled', 'a'), profile('ada')],
    [named('changed', 'b'), named('labelled', 'b', { x: 'y' }), named('new', 'c'), profile('bob')],
  );
  const [, rbac, objects] = toText(result).split('\n\n');
  expect(rbac).toMatch(/\+ +ownership to User\/bob\n- +ownership to User\/ada\n.*changed\n[^]*labelled\n[^]*new\n/);
  expect(objects!.match(/RoleBinding[^]*/)![0]).toBe('RoleBinding/kubeflow/labelled\n+     metadata.labels.x: "y"\n');
});
