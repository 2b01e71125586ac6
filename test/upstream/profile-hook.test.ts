import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseYaml } from '../../src/kubernetes/yaml';
import { EXTERNAL_S3, S3_BY_ROLE, s3Key } from '../support/external-data';
import { scratchDir } from '../support/process';
import { createKubeflow, find, patchesOf } from '../support/synth';

const SERVE = `import sync
server = sync.ThreadingHTTPServer(("127.0.0.1", 0), sync.Hooks)
print(server.server_port, flush=True)
server.serve_forever()`;

const servers: ChildProcess[] = [];
afterAll(() => servers.forEach((server) => server.kill()));

/** A folder with the files that the props add to the hook's ConfigMap. */
function hookFolder(props: object) {
  const folder = scratchDir();
  const { kubeflow } = createKubeflow(props);
  const [patch]: readonly any[] = patchesOf(kubeflow.object('ConfigMap', 'kubeflow-pipelines-profile-controller-code'));
  for (const [file, text] of Object.entries<string>(patch.merge.data)) writeFileSync(join(folder, file), text);
  return folder;
}

/** Runs the hook with Python, and calls it as Metacontroller does. Each key of a Secret holds `name/key`. */
async function startHook(changes: object = {}) {
  const cwd = hookFolder({ s3: { ...EXTERNAL_S3, ...changes } });
  const server = spawn('python3', ['-c', SERVE], { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  servers.push(server);
  const port = Number(await once(server.stdout, 'data'));
  const post = (path: string, body: object) =>
    fetch(`http://127.0.0.1:${port}${path}`, { method: 'POST', body: JSON.stringify(body) });

  const sync = async (profile: string, absent?: string) => {
    const object = { metadata: { name: profile } };
    const { relatedResources }: any = await (await post('/customize?settings=1', { parent: object })).json();
    const secrets = relatedResources.flatMap(({ namespace, names }: any) =>
      names
        .filter((name: string) => name !== absent)
        .map((name: string) => [
          `${namespace}/${name}`,
          { metadata: { namespace, name }, data: { id: `${name}/id`, key: `${name}/key` } },
        ]),
    );
    return post('/sync', { object, attachments: {}, related: { 'Secret.v1': Object.fromEntries(secrets) } });
  };
  const attachmentsOf = async (profile: string) => ((await (await sync(profile)).json()) as any).attachments;
  return { sync, attachmentsOf };
}

test('a listed profile gets its own key, and one made later the shared key', async () => {
  const { attachmentsOf } = await startHook();
  for (const [profile, secret] of Object.entries({ 'team-a': 's3-team-a', later: 's3-shared' })) {
    const attachments = await attachmentsOf(profile);
    const dataOf = (kind: string, name: string) => find(attachments, kind, name, profile).data;
    expect(dataOf('Secret', 'mlpipeline-minio-artifact')).toEqual({
      accesskey: `${secret}/id`,
      secretkey: `${secret}/key`,
    });
    expect(dataOf('ConfigMap', 'metadata-grpc-configmap').METADATA_GRPC_SERVICE_HOST).toBe(
      'metadata-grpc-service.kubeflow',
    );
    const { defaultPipelineRoot, providers } = dataOf('ConfigMap', 'kfp-launcher');
    expect(defaultPipelineRoot).toBe(`s3://artifacts/private-artifacts/${profile}/v2/artifacts`);
    expect(parseYaml(providers)).toMatchObject({
      s3: { default: { endpoint: EXTERNAL_S3.endpoint, region: 'eu-west-1', disableSSL: false } },
    });
    const { metadata, data } = find(attachments, 'ConfigMap', 'artifact-repositories', profile);
    expect(parseYaml(data[metadata.annotations['workflows.argoproj.io/default-artifact-repository']])).toMatchObject({
      s3: { bucket: 'artifacts', keyFormat: expect.stringMatching(/^private-artifacts\/\{\{workflow.namespace\}\}\//) },
    });
  }
});

test('a missing Secret fails the call, so that the profile keeps what it has', async () => {
  const { sync } = await startHook();
  expect((await sync('team-a', 's3-team-a')).status).toBe(503);
  expect((await sync('later', 's3-team-a')).status).toBe(200);
});

test('without a shared key other profiles get settings alone, here for a store on a port of its own', async () => {
  const profileCredentials = { byProfile: { 'team-a': s3Key('a') } };
  const { attachmentsOf } = await startHook({ endpoint: 'http://store.example.com:9000/', profileCredentials });
  const attachments = await attachmentsOf('later');
  expect(attachments.map(({ kind }: any) => kind)).toEqual(['ConfigMap', 'ConfigMap', 'ConfigMap']);
  const { defaultPipelineRoot, providers } = find(attachments, 'ConfigMap', 'kfp-launcher').data;
  expect(defaultPipelineRoot).toBe('minio://artifacts/private-artifacts/later/v2/artifacts');
  expect(parseYaml(providers)).toMatchObject({
    minio: { default: { endpoint: 'http://store.example.com:9000', disableSSL: true } },
  });
});

test('with a role, a profile gets no Secret, and its steps and logs use their own identity', async () => {
  const { attachmentsOf } = await startHook({ ...S3_BY_ROLE, credentials: undefined, profileCredentials: undefined });
  const attachments = await attachmentsOf('team-a');
  expect(JSON.stringify(attachments)).not.toMatch(/secret/i);
  expect(parseYaml(find(attachments, 'ConfigMap', 'kfp-launcher').data.providers)).toMatchObject({
    s3: { default: { region: 'eu-west-1', credentials: { fromEnv: true } } },
  });
  expect(find(attachments, 'ConfigMap', 'artifact-repositories').data['default-namespaced']).toContain(
    'useSDKCreds: true',
  );
});

test("with Cloud Storage, only the pipeline root changes in what upstream's hook sends", () => {
  const env = { ...process.env, PYTHONPATH: hookFolder({ gcs: { bucket: 'runs' } }), GCS_BUCKET: 'runs' };
  const answer = (defaultPipelineRoot: string) => ({
    attachments: [
      { metadata: { name: 'kfp-launcher', namespace: 'team-a' }, data: { defaultPipelineRoot, other: 'kept' } },
      { metadata: { name: 'a-secret', namespace: 'team-a' } },
    ],
  });
  const program = 'import json, sys; print("[" + ",".join(map(json.dumps, json.load(sys.stdin))) + "]")';
  const input = JSON.stringify([answer('minio://bundled'), { Version: '1' }, ['list']]);
  expect(JSON.parse(execFileSync('python3', ['-c', program], { env, input, encoding: 'utf8' }))).toEqual([
    answer('gs://runs/private-artifacts/team-a/v2/artifacts'),
    { Version: '1' },
    ['list'],
  ]);
});
