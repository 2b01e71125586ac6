import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { declaredId } from '../../src/kubernetes/identity';
import { parseManifests } from '../../src/kubernetes/read-manifests';
import { floorOf } from '../../src/ordering/floors';
import { check, type CheckReport } from '../../src/review/check/check';
import { buildAll } from '../../src/upstream/build';
import { loadCatalog } from '../../src/upstream/load-catalog';
import { sourceOf } from '../../src/upstream/source';
import { folderOf, inWave } from '../support/check';
import { mirror, mirrorEnv, mirrors, RELEASES } from '../support/mirror';
import { ROOT, runScript, scratchDir } from '../support/process';
import { toolsEnv } from '../support/tools';

process.env.PATH = toolsEnv().PATH;

describe('upstream 26.03 in nine waves by kind', () => {
  let report: CheckReport;
  const errors = (id: string) => report.findings.filter(({ rule, severity }) => rule === id && severity === 'error');
  const objectsOf = (id: string) => errors(id).map(({ object }) => object);

  beforeAll(async () => {
    const source = sourceOf(loadCatalog('26.03').release, mirror('26.03'));
    const [yaml] = await buildAll([{ name: 'example', source, kustomization: { resources: ['example'] } }]);
    const items = parseManifests(yaml!, 'example').map((each) => inWave(floorOf(declaredId(each)), each));
    report = await check(folderOf([['all.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items })]]));
  });

  test('the claims come before their pods', () => {
    expect(objectsOf('claim-before-consumer')).toEqual(
      ['katib-mysql', 'mysql-pv-claim', 'seaweedfs-pvc'].map((name) => `PersistentVolumeClaim/kubeflow/${name}`),
    );
  });

  test('Certificates come after the pods that mount them', () => {
    expect(errors('before-dependency')).toContainEqual(
      expect.objectContaining({
        object: 'Deployment/kubeflow/katib-controller',
        cause: expect.stringContaining('Certificate/kubeflow/katib-webhook-cert in wave 9'),
      }),
    );
  });

  test('the sidecar injector comes after the pods that it must inject', () => {
    expect(errors('before-mesh')).toContainEqual(
      expect.objectContaining({
        object: 'Deployment/kubeflow/ml-pipeline',
        cause: expect.stringContaining('MutatingWebhookConfiguration/istio-sidecar-injector in wave 8'),
      }),
    );
  });

  test('eight CRDs are too large', () => {
    expect(objectsOf('too-large').map((name) => /\/(\w+)/.exec(name)![1])).toEqual([
      'clustertrainingruntimes',
      'inferenceservices',
      'jobsets',
      'llminferenceserviceconfigs',
      'llminferenceservices',
      'scheduledsparkapplications',
      'sparkapplications',
      'trainingruntimes',
    ]);
  });

  test('six Secrets hold public credentials, and no other holds a value', () => {
    expect(objectsOf('public-credential')).toEqual([
      'Secret/auth/dex-oidc-client',
      'Secret/auth/dex-passwords',
      'Secret/kubeflow/katib-mysql-secrets',
      'Secret/kubeflow/mlpipeline-minio-artifact',
      'Secret/kubeflow/mysql-secret',
      expect.stringContaining('Secret/oauth2-proxy/oauth2-proxy-'),
    ]);
    expect(objectsOf('secret-in-git')).toEqual([]);
  });

  test('every object fits its schema', () => {
    const rules = [
      'unknown-field',
      'invalid-value',
      'invalid-name',
      'invalid-spec',
      'unknown-kind',
      'unserved-version',
    ];
    expect(rules.flatMap(errors)).toEqual([]);
  });
});

const programs = readdirSync(join(ROOT, 'examples'), { recursive: true, encoding: 'utf8' })
  .filter((path) => /^[^/]+\/main\.ts$/.test(path))
  .map((path) => `examples/${path}`);

// That release cannot reach S3 by a role, and synthesis says so.
const programsFor = (release: string) => programs.filter((path) => release !== 'v1.11.0' || !path.includes('/eks/'));

test.each(RELEASES.flatMap((release) => programsFor(release).map((program) => [program, release])))(
  '%s on %s gives no finding but the known flaws',
  async (program, release) => {
    const out = scratchDir();
    const env = { CDK8S_OUTDIR: out, KUBEFLOW_RELEASE: release, ...mirrorEnv(release) };
    const { status, stdout, stderr } = runScript(program, [], { env });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const { findings, waived, errors } = await check(out, mirrors(release));
    expect({ errors, waived }).toEqual({ errors: 0, waived: [] });
    expect(findings.filter(({ rule }) => rule !== 'known-flaw')).toEqual([]);
    const printed = stdout.match(/(?<=^ {2})[A-Z].*\)$/gm) ?? [];
    expect(new Set(findings.map(({ cause }) => cause.slice(0, cause.indexOf('). ') + 1)))).toEqual(new Set(printed));
  },
);
