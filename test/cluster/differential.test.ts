// Changes valid objects, and holds `check`, `check --context` and `diff` to what the API server says of each change.

import pLimit from 'p-limit';
import { dryRun } from '../../src/cluster/dry-run/dry-run';
import { Kubectl } from '../../src/cluster/kubectl';
import { toYaml } from '../../src/kubernetes/yaml';
import type { DryRun } from '../../src/review/check/check';
import { mergePatchBetween } from '../../src/util/merge';
import { type Lab, startLab } from '../lab';
import { ApiError, pathOf } from '../lab/api';
import {
  annotated,
  configMap,
  deployment,
  folderOf,
  kept,
  object,
  widget,
  widgetCrd,
  withOptions,
} from '../support/check';
import { dangersOf } from '../support/diff';
import { BLIND_CHANGES, type Change, KNOWN_MISTAKES, objectionsTo, sampleOf } from '../support/mistakes';
import { cli } from '../support/process';
import { REFUSED } from '../support/updates';
import { GUARDED_NAMESPACES, VALID_OBJECTS } from '../support/valid-objects';

const CHANGES = Number(process.env.CHANGES ?? 400);
let lab: Lab;
let askLab: DryRun;

beforeAll(async () => {
  lab = await startLab({ argocd: false });
  await lab.apply(widgetCrd(), ...GUARDED_NAMESPACES);
  await lab.kubectl(['wait', '--for=condition=Established', 'crd/widgets.example.com']);
  for (const { metadata } of GUARDED_NAMESPACES)
    await lab.waitFor('a ServiceAccount', () => lab.get('v1/serviceaccounts', 'default', metadata.name));
  Object.assign(process.env, lab.env);
  const kubectl = await Kubectl.connect();
  askLab = (set) => dryRun(kubectl, set);
});
afterAll(() => lab?.stop());

/** Why the API server would not create it, or change `before` into it, asked without kubectl. */
async function refusalOf(subject: any, before?: any): Promise<string | undefined> {
  const plural = `${subject.kind.toLowerCase()}s`.replace(/ys$/, 'ies').replace(/sss$/, 'sses');
  const path = pathOf(
    `${subject.apiVersion}/${plural}`,
    encodeURIComponent(subject.metadata.namespace ?? ''),
    before?.metadata.name,
  );
  const body = before ? (mergePatchBetween(before, subject) ?? {}) : subject;
  try {
    await lab.api.call(before ? 'PATCH' : 'POST', `${path}?dryRun=All&fieldValidation=Strict`, body);
    return undefined;
  } catch (error) {
    if (error instanceof ApiError) return error.message;
    throw error;
  }
}

/** Some faults of a template show only when a controller makes a pod from it. */
function podOf({ spec }: any) {
  const template = (spec?.jobTemplate?.spec ?? spec)?.template;
  const claims = (spec?.volumeClaimTemplates ?? []).map(({ metadata }: any) => ({ name: metadata?.name }));
  const pod = {
    ...template?.spec,
    serviceAccountName: undefined,
    volumes: [...(template?.spec?.volumes ?? []), ...claims],
  };
  return template && object('v1', 'Pod', 'made', { spec: pod });
}

function verdictsOn(changes: readonly Change[]) {
  const limit = pLimit(8);
  const judge = async ({ after }: Change) => {
    const refusal = await refusalOf(after);
    return { refusal, ofPods: refusal ?? (podOf(after) && (await refusalOf(podOf(after)))) };
  };
  return Promise.all(changes.map((change) => limit(judge, change)));
}

const tell = (what: string, caught: number, all: number) =>
  process.stderr.write(`${what}: ${caught} of ${all}, ${Math.round((100 * caught) / all)}%\n`);

test('the objects start valid', async () => {
  expect((await Promise.all(VALID_OBJECTS.map((each) => refusalOf(each)))).filter(Boolean)).toEqual([]);
  expect((await objectionsTo(VALID_OBJECTS, askLab)).flat()).toEqual([]);
});

test.each([
  ['known mistakes', () => KNOWN_MISTAKES],
  ['blind changes', () => sampleOf(BLIND_CHANGES, CHANGES)],
])('check objects only to what the API server refuses, and with --context to all of it: %s', async (title, choose) => {
  const changes = await choose();
  const [verdicts, offline] = await Promise.all([verdictsOn(changes), objectionsTo(changes.map(({ after }) => after))]);
  // kubectl is slow, so of what is caught already it gets only a sample.
  const open = changes.filter((_, at) => offline[at]!.length === 0 || at % 10 === 0);
  const answers = await objectionsTo(
    open.map(({ after }) => after),
    askLab,
  );
  const rows = changes.map((change, at) => ({
    title: change.title,
    ...verdicts[at]!,
    offline: offline[at]!.map(({ cause }) => cause),
    asked: (answers[open.indexOf(change)] ?? [])
      .filter(({ rule }) => rule === 'refused-by-cluster')
      .map(({ cause }) => cause),
  }));
  const refused = rows.filter(({ ofPods }) => ofPods);
  const caught = refused.filter(({ offline }) => offline.length > 0);
  tell(`Caught offline, of the refused ${title}`, caught.length, refused.length);

  expect(rows.filter(({ ofPods, offline }) => !ofPods && offline.length > 0)).toEqual([]);
  expect(rows.filter(({ refusal, asked }) => !refusal && asked.length > 0)).toEqual([]);
  expect(rows.filter(({ refusal, offline, asked }) => refusal && offline.length + asked.length === 0)).toEqual([]);
  expect(caught.length / refused.length).toBeGreaterThan(0.9);
  if (changes === KNOWN_MISTAKES) expect(rows.filter(({ ofPods }) => !ofPods)).toEqual([]);
});

describe('check --context', () => {
  const run = (objects: object[], context = 'lab') => {
    const folder = folderOf([['all.yaml', toYaml(...objects)]]);
    const { status, stdout, stderr } = cli(['check', folder, '--context', context, '--format', 'json']);
    return { status, stderr, ...JSON.parse(stdout || '{}') };
  };
  const inTeam = (base: any) => ({ ...base, metadata: { ...base.metadata, namespace: 'team' } });
  const brought = [
    kept(object('v1', 'Namespace', 'team')),
    inTeam(object('v1', 'ServiceAccount', 'runner')),
    inTeam(
      object('v1', 'Pod', 'a', { spec: { serviceAccountName: 'runner', containers: [{ name: 'a', image: 'a' }] } }),
    ),
    widgetCrd({}, 'new.example.com'),
    inTeam(widget({}, 'new.example.com/v1')),
  ];

  test('allows for the namespaces, accounts and CRDs that a change brings, and writes nothing', async () => {
    const grown = widgetCrd();
    grown.spec.versions = structuredClone(grown.spec.versions);
    grown.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.colour = { type: 'string' };
    expect(run([...brought, grown, widget({ colour: 'red' }), configMap()])).toMatchObject({
      status: 0,
      findings: [],
      unasked: ['Widget/team/widget', 'Widget/default/widget'],
    });
    expect(await lab.get('v1/namespaces', 'team')).toBeUndefined();
    expect(await lab.get('v1/configmaps', 'settings', 'default')).toBeUndefined();
  });

  test('finds what only the cluster knows, in a new namespace too, and prints no value', () => {
    const outOfRange = object('v1', 'Service', 'a', {
      spec: { clusterIP: '192.0.2.1', ipFamilies: ['IPv6'], ports: [{ port: 80 }] },
    });
    const unguarded = { ...deployment('app'), metadata: { name: 'app', namespace: 'restricted' } };
    const secretive = deployment('app', {
      env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 'a', key: 'hunter 2' } } }],
    });
    const lost = { ...configMap(), metadata: { name: 'a', namespace: 'nowhere' } };
    const { status, findings } = run([...brought, inTeam(outOfRange), unguarded, secretive, lost]);
    expect([status, ...findings.map(({ rule, object: name }: any) => `${rule} ${name}`)]).toEqual([
      1,
      'invalid-spec Deployment/default/app',
      'pod-security Deployment/restricted/app',
      'refused-by-cluster ConfigMap/nowhere/a',
      'refused-by-cluster Deployment/default/app',
      'refused-by-cluster Service/team/a',
      'missing-reference Deployment/default/app',
    ]);
    expect(JSON.stringify(findings)).not.toContain('hunter');
  });

  test('gives no verdict without a cluster, or without the rights', async () => {
    expect(run([configMap()], 'absent')).toMatchObject({ status: 2, stderr: expect.stringContaining('absent') });
    await lab.kubectl(['create', 'clusterrole', 'lister', '--verb=list', '--resource=namespaces,crds']);
    await lab.kubectl([
      'create',
      'clusterrolebinding',
      'lister',
      '--clusterrole=lister',
      '--serviceaccount=default:default',
    ]);
    const token = (await lab.kubectl(['create', 'token', 'default'])).trim();
    await lab.kubectl(['config', 'set-credentials', 'lister', `--token=${token}`]);
    await lab.kubectl(['config', 'set-context', 'lister', '--cluster=lab', '--user=lister']);
    expect(run([configMap()], 'lister')).toMatchObject({ status: 2, stderr: expect.stringContaining('same rights') });
  });
});

describe('on updates', () => {
  // Argo CD recreates a binding, and the CRD's test has its own table.
  const updated = VALID_OBJECTS.filter(({ kind }) => !/Binding|Definition/.test(kind));
  beforeAll(() => lab.kubectl(['apply', '-f', '-'], { input: toYaml(...updated) }));

  test('diff objects only to what the API server refuses', async () => {
    const candidates = await sampleOf(
      BLIND_CHANGES.filter(
        ({ before, after }) => updated.includes(before) && before.metadata.name === after.metadata.name,
      ),
      2 * CHANGES,
    );
    const objections = await objectionsTo(candidates.map(({ after }) => after));
    const changes = candidates.filter((_, at) => objections[at]!.length === 0);
    const rows = [];
    for (const { title, before, after } of changes) {
      const dangers = (await dangersOf([before], [after])).map(({ id }) => id).filter((id) => id in REFUSED);
      rows.push({ title, refusal: await refusalOf(after, before), dangers });
    }
    const refused = rows.filter(({ refusal }) => /immutable|may not change|Forbidden/.test(refusal ?? ''));
    const caught = refused.filter(({ dangers }) => dangers.length > 0);
    tell('Named by diff, of the refused updates', caught.length, refused.length);
    expect(rows.filter(({ refusal, dangers }) => !refusal && dangers.length > 0)).toEqual([]);
    expect(caught.length / refused.length).toBeGreaterThan(0.9);
  });

  test('check --context refuses a changed Job, unless Argo CD makes it anew', async () => {
    const job = structuredClone(updated.find(({ kind }) => kind === 'Job'));
    job.spec.template.spec.containers[0].env = [{ name: 'PASSWORD', value: 'hunter2' }];
    const anew = [annotated(job, { 'argocd.argoproj.io/hook': 'Sync' }), withOptions('Replace=true,Force=true', job)];
    const [refusals, ...others] = await objectionsTo([job, ...anew], askLab);
    expect(refusals!.map(({ cause }) => cause)).toEqual([expect.stringMatching(/^(?!.*hunter2).*field is immutable/)]);
    expect(others).toEqual([[], []]);
  });
});
