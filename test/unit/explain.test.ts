import { describeExplanation } from '../../src/review/explain/describe';
import { explain } from '../../src/review/explain/explain';
import { writeFiles } from '../support/diff';
import { cli } from '../support/process';
import { createKubeflow } from '../support/synth';

const { app, kubeflow } = createKubeflow();
const ui = kubeflow.object('Deployment', 'katib-ui');
ui.setWave(20).patch({ spec: { replicas: 2 } }, { origin: 'scaling' });
kubeflow.object('Deployment', 'dashboard').addDependency(ui);
kubeflow.object('Deployment', 'volumes-web-app-deployment').addDependency(kubeflow.object('Deployment', 'dashboard'));
const { plan } = kubeflow.synthesize();
const keysOf = (query: string) => explain(plan, query).map(({ key }) => key);

test.each(['Deployment/katib-ui', 'deployment/katib-ui', 'DEPLOYMENT/kubeflow/katib-ui', 'deployment.apps/katib-ui'])(
  'finds %s',
  (query) => expect(keysOf(query)).toEqual(['Deployment.apps/kubeflow/katib-ui']),
);

test('a bare name gives every object that has it', () => {
  expect(keysOf('katib-ui')).toEqual(
    expect.arrayContaining(['ClusterRole.rbac.authorization.k8s.io/katib-ui', 'Service/kubeflow/katib-ui']),
  );
});

test('a hash suffix may be given', () => {
  expect(keysOf('configmap/oauth2-proxy-parameters-24gk5h9tcm')).toEqual([
    'ConfigMap/oauth2-proxy/oauth2-proxy-parameters',
  ]);
});

test.each([
  ['katib-contoller', 'Did you mean katib-controller?'],
  ['deployment/katib-contoller', 'Did you mean Deployment/katib-controller?'],
  ['Deploymnt/katib-ui', 'Did you mean Deployment/katib-ui?'],
  ['Deployment/auth/katib-ui', 'Did you mean Deployment/kubeflow/katib-ui?'],
  ['a/b/c/d', 'Write name, Kind/name or Kind/namespace/name'],
  ['', 'names no object'],
])('refuses "%s"', (query, message) => expect(() => explain(plan, query)).toThrow(message));

test('follows the reasons down to a pin', () => {
  expect(explain(plan, 'Deployment/volumes-web-app-deployment')).toMatchObject([
    {
      component: 'volumes',
      application: 'kubeflow',
      layerWave: 1,
      wave: 22,
      chain: [
        { key: 'Deployment.apps/kubeflow/dashboard', wave: 21 },
        { key: ui.key, wave: 20 },
      ],
      base: { key: ui.key, setBy: 'pin' },
    },
  ]);
});

test('follows the reasons down to a floor', () => {
  const text = describeExplanation(explain(plan, 'PersistentVolumeClaim/katib-mysql')[0]!);
  expect(text).toMatch(
    /It comes no earlier than Deployment\/kubeflow\/katib-mysql .*\n.*wave 7, the floor for the kind Deployment/,
  );
});

test.each(['by-kind', 'compact'] as const)('with %s waves, the reasons add up to every wave', (waves) => {
  const whole = createKubeflow({ waves }).kubeflow.synthesize().plan;
  for (const { key } of whole.objects.filter(({ cause }) => cause)) {
    const { wave, base, chain } = explain(whole, key)[0]!;
    expect(base.wave + chain.filter(({ relation }) => relation === 'after').length).toBe(wave);
    expect(base).toMatchObject(
      waves === 'compact' ? { wave: base.key.includes('.apps/') ? 2 : 1 } : { setBy: 'floor' },
    );
  }
});

test('the command needs plan.json alone', () => {
  const dist = writeFiles([['plan.json', app.files().get('plan.json')!]]);
  const { status, stdout } = cli(['explain', 'deployment/katib-ui', '--dist', dist]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Component +katib[^]*It is pinned to wave 20[^]*scaling: spec\.replicas/);
});
