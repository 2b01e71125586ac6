import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HEALTH_KEY, healthScript } from '../../src/argocd/health-gate';
import { parseYaml, toYaml } from '../../src/kubernetes/yaml';
import { ROOT, scratchDir } from '../support/process';
import { ARGOCD_VERSIONS, argoCdPath } from '../support/tools';

const shipped = (file: string): any => parseYaml(readFileSync(join(ROOT, 'dist/argocd', file), 'utf8'));
const GATE: string = shipped('health-gate.patch.yaml').data[HEALTH_KEY];

/** What Argo CD's own evaluator makes of an Application. */
function health(application: object, script = GATE, version: string = ARGOCD_VERSIONS[1]): string {
  const dir = scratchDir();
  const metadata = { name: 'argocd-cm', labels: { 'app.kubernetes.io/part-of': 'argocd' } };
  writeFileSync(
    join(dir, 'cm.yaml'),
    toYaml({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { [HEALTH_KEY]: script } }),
  );
  writeFileSync(
    join(dir, 'app.yaml'),
    toYaml({ apiVersion: 'argoproj.io/v1alpha1', kind: 'Application', ...application }),
  );
  const args = ['admin', 'settings', 'resource-overrides', 'health', 'app.yaml', '--argocd-cm-path', 'cm.yaml'];
  const output = execFileSync(argoCdPath(version), args, {
    cwd: dir,
    encoding: 'utf8',
    stdio: 'pipe',
    env: { HOME: dir },
  });
  return /STATUS: (\w+)/.exec(output)![1]!;
}

const sources = (targetRevision: string) => [{ path: 'a', targetRevision, directory: { recurse: true } }];
const [NOW, BEFORE] = [sources('new'), sources('old')];
// What Argo CD 3.3 reports for them.
const padded = (list: any[]) =>
  list.map((each) => ({ ...each, repoURL: '', directory: { recurse: true, jsonnet: {} } }));
const operation = (phase: string, from = NOW) => ({
  operationState: { phase, message: 'said', syncResult: { sources: from } },
});

const ago = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString().replace(/\.\d+/, '');

const succeeded = (minutesAgo: number, autoHealAttemptsCount = 0) => ({
  operationState: {
    ...operation('Succeeded').operationState,
    finishedAt: ago(minutesAgo),
    operation: { sync: { autoHealAttemptsCount } },
  },
});

function layer(sync: string, state: string, status: object = {}, gate = 'healthy', compared = NOW) {
  return {
    metadata: { name: 'layer', labels: { 'cdk8s-kubeflow/gate': gate } },
    spec: { sources: NOW },
    status: { sync: { status: sync, comparedTo: { sources: compared } }, health: { status: state }, ...status },
  };
}

/** A layer at the commit `new` that sees `tip` on its branch, and whose sync began some minutes ago. */
function watching(tip: string, minutes: number, state: object = {}, isRequested = true) {
  const operationState = { ...operation('Running').operationState, startedAt: ago(minutes), ...state };
  const { metadata, spec, status } = layer('OutOfSync', 'Progressing', { operationState });
  const annotations = { 'cdk8s-kubeflow/branch': 'main', 'cdk8s-kubeflow/revision': 'new' };
  return {
    metadata: { ...metadata, annotations },
    spec,
    operation: isRequested ? { sync: {} } : undefined,
    status: { ...status, sync: { ...status.sync, revisions: ['new', tip] } },
  };
}

const retried = (retryCount: number) => ({ operationState: { ...operation('Running').operationState, retryCount } });
const hook = (hookPhase: string) => ({ syncResult: { sources: NOW, resources: [{ hookType: 'Sync', hookPhase }] } });

test.each([
  ['slow, with no newer commit', watching('new', 999), 'Progressing'],
  ['waiting, with a newer commit', watching('newer', 2), 'Degraded'],
  ['just begun, with a newer commit', watching('newer', 0), 'Progressing'],
  ['running a hook, with a newer commit', watching('newer', 2, hook('Running')), 'Progressing'],
  ['waiting for a hook, with a newer commit', watching('newer', 6, hook('Running')), 'Degraded'],
  ['stopped by a failed hook', watching('new', 6, { phase: 'Failed', ...hook('Failed') }, false), 'Progressing'],
  ['that, with a newer commit', watching('newer', 6, { phase: 'Failed', ...hook('Failed') }, false), 'Degraded'],
  ['left with the state of an interrupted sync', watching('new', 2, {}, false), 'Degraded'],
  ['carrying on with an interrupted sync', watching('new', 2, { syncResult: { sources: BEFORE } }), 'Degraded'],
  ['starting a last wave that nothing needs', layer('Synced', 'Progressing', succeeded(0), 'started'), 'Healthy'],
  ['not yet at that wave', layer('OutOfSync', 'Progressing', operation('Running'), 'started'), 'Progressing'],
  ['Degraded in that wave', layer('Synced', 'Degraded', succeeded(0), 'started'), 'Degraded'],
  ["a canary's root, starting on a Degraded layer", layer('OutOfSync', 'Degraded', retried(0), 'root'), 'Progressing'],
  ["a canary's root, trying that layer again", layer('OutOfSync', 'Degraded', retried(1), 'root'), 'Degraded'],
  ["a canary's root, past that layer", layer('OutOfSync', 'Progressing', retried(1), 'root'), 'Progressing'],
  ['just created', { ...layer('', ''), status: undefined }, 'Progressing'],
  ['Synced and Healthy without ever syncing', layer('Synced', 'Healthy'), 'Healthy'],
  ['half applied, which reads Healthy', layer('OutOfSync', 'Healthy'), 'Progressing'],
  ['still reporting on the commit before', layer('Synced', 'Healthy', {}, 'healthy', BEFORE), 'Progressing'],
  ['reported with empty fields', layer('Synced', 'Healthy', {}, 'healthy', padded(NOW)), 'Healthy'],
  [
    'reported with them for the commit before',
    layer('Synced', 'Healthy', {}, 'healthy', padded(BEFORE)),
    'Progressing',
  ],
  ['reported with a source more', layer('Synced', 'Healthy', {}, 'healthy', [...NOW, ...NOW]), 'Progressing'],
  [
    'reported without a field',
    layer('Synced', 'Healthy', {}, 'healthy', [{ ...NOW[0], directory: {} }]),
    'Progressing',
  ],
  ['about to sync', { ...layer('Synced', 'Healthy'), operation: { sync: {} } }, 'Progressing'],
  ['syncing', layer('Synced', 'Healthy', operation('Running')), 'Progressing'],
  ['applied but starting', layer('Synced', 'Progressing', operation('Succeeded')), 'Progressing'],
  ['starting since five minutes ago', layer('Synced', 'Progressing', succeeded(5)), 'Progressing'],
  ['starting since eleven minutes ago', layer('Synced', 'Progressing', succeeded(11)), 'Degraded'],
  ['Healthy since long ago', layer('Synced', 'Healthy', succeeded(999)), 'Healthy'],
  ['OutOfSync after one self-heal', layer('OutOfSync', 'Healthy', succeeded(0, 1)), 'Progressing'],
  ['OutOfSync whatever self-heal does', layer('OutOfSync', 'Healthy', succeeded(0, 2)), 'Degraded'],
  ['Degraded', layer('Synced', 'Degraded', operation('Succeeded')), 'Degraded'],
  ['failed', layer('OutOfSync', 'Healthy', operation('Failed')), 'Degraded'],
  ['reverted after a failure', layer('Synced', 'Healthy', operation('Failed', BEFORE)), 'Healthy'],
  ['recovered by itself after a failure', layer('Synced', 'Healthy', operation('Failed')), 'Healthy'],
  [
    'in place, but for a failed hook',
    layer('Synced', 'Healthy', {
      operationState: {
        phase: 'Failed',
        syncResult: { sources: NOW, resources: [{ hookType: 'PostSync', hookPhase: 'Failed' }] },
      },
    }),
    'Degraded',
  ],
  [
    'unable to build',
    layer('Unknown', 'Healthy', { conditions: [{ type: 'ComparisonError', message: 'no' }] }),
    'Degraded',
  ],
  [
    'forbidden by its project',
    { ...layer('', ''), status: { conditions: [{ type: 'InvalidSpecError', message: 'no' }] } },
    'Degraded',
  ],
  ['CRDs applied, with a lagging status', layer('OutOfSync', 'Degraded', operation('Succeeded'), 'applied'), 'Healthy'],
  [
    'CRDs applied for the commit before',
    layer('OutOfSync', 'Healthy', operation('Succeeded', BEFORE), 'applied'),
    'Progressing',
  ],
])('a layer that is %s', (_, application, expected) => {
  for (const version of ARGOCD_VERSIONS) expect(health(application, GATE, version)).toBe(expected);
});

describe("another team's Application", () => {
  const theirs = { ...layer('OutOfSync', 'Degraded'), metadata: { name: 'theirs' } };
  const theirCheck = 'hs = {}\nhs.status = "Suspended"\nreturn hs';

  test('holds nothing up, as without a check', () => {
    expect(health(theirs)).toBe('Healthy');
  });

  test('keeps the check that it had, while ours are gated', () => {
    const script = healthScript(theirCheck);
    expect(script.endsWith(theirCheck)).toBe(true);
    expect(healthScript(script)).toBe(script);
    expect(health(theirs, script)).toBe('Suspended');
    expect(health(layer('Synced', 'Healthy'), script)).toBe('Healthy');
  });
});

test("the values for Argo CD's chart hold the same script", () => {
  expect(shipped('health-gate.values.yaml')).toEqual({ configs: { cm: { [HEALTH_KEY]: GATE } } });
});
