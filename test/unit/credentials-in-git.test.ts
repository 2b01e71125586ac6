import { ApiObject, JsonPatch } from 'cdk8s';
import { inspect } from 'node:util';
import { GitOpsApp, HelmApplication, type Kubeflow, Platform, waive, YamlFiles } from '../../src';
import { check } from '../../src/review/check/check';
import { toMarkdown } from '../../src/review/diff/print/markdown';
import { toText } from '../../src/review/diff/print/text';
import { diffOf, manifestsDir, writeFiles } from '../support/diff';
import { createKubeflow, REPO_URL } from '../support/synth';
import { object } from '../support/updates';

const config = (data: object) => object('v1', 'ConfigMap', 'settings', { data });
const custom = (spec: object) => object('example.com/v1', 'Widget', 'a', { spec });
const container = (fields: object) => custom({ template: { spec: { containers: [{ name: 'a', ...fields }] } } });
const variable = (name: string, value: string) => container({ env: [{ name, value }] });
const script = (line: string) => config({ 'run.sh': `#!/bin/sh\n${line}\necho done\n` });
const template = (lines: string) => config({ 'a.yaml': `host: {{ .host }}\n${lines}\nport: 1\n` });
const property = (name: string, value: string, gap: string) =>
  config({ a: `<property>${gap}<name>${name}</name>${gap}<value>${value}</value>${gap}</property>` });
const pem = (kind: string, body: string) => `-----BEGIN ${kind}-----\n${body}\n-----END ${kind}-----\n`;
const secret = (fields: object) => object('v1', 'Secret', 'key', fields);
const lastApplied = (manifest: object) => ({
  metadata: {
    name: 'key',
    annotations: { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(manifest) },
  },
});

type Maker = (value: string) => object;

/** A way to spell out a credential, and the nearest thing that holds none. */
const REFUSED: Record<string, [Maker, object]> = {
  "a custom resource's variable": [(x) => variable('HF_TOKEN', x), variable('EOS_TOKEN', 'end')],
  'any token': [(x) => variable('DATABRICKS_TOKEN', x), variable('TOKEN_FILE', 'token.txt')],
  'a short name': [(x) => variable('DB_PASS', x), variable('DB_PASS', '$(OTHER)')],
  'a field': [(x) => custom({ auth: { adminPassword: x } }), custom({ auth: { adminPasswordKey: 'admin' } })],
  'a nested value': [(x) => custom({ password: { value: x } }), custom({ password: { name: 'db', key: 'pw' } })],
  'a secret key': [(x) => custom({ secretKey: x }), custom({ data: [{ secretKey: 'pw', remoteRef: { key: 'a' } }] })],
  'a field beside encrypted ones': [(x) => custom({ password: x }), custom({ encryptedData: { password: 'AgBy3' } })],
  'a flag': [(x) => container({ args: [`--client-secret=${x}`] }), container({ args: ['--client-secret=$(S)'] })],
  'an argument': [(x) => container({ args: ['--password', x] }), container({ args: ['--password-file', 'a'] })],
  'a header': [(x) => variable('Authorization', `Bearer ${x}`), variable('Authorization', 'Bearer $(T)')],
  'a URL': [(x) => variable('HTTP_PROXY', `http://a:${x}@proxy:3128`), variable('A', 'http://proxy:3128/a@b')],
  'a URL in text': [(x) => script(`git clone https://a:${x}@git.test/a`), script('pull oci://a:1@sha256:12')],
  'a DSN': [(x) => config({ DSN: `root:${x}@tcp(db:3306)/a` }), config({ DSN: 'root:$(PW)@tcp(db:3306)/a' })],
  'a query': [(x) => variable('URL', `jdbc:mysql://db/a?user=b&password=${x}`), variable('URL', 'db/a?user=b')],
  'a private key': [(x) => config({ a: pem('EC PRIVATE KEY', x) }), config({ a: pem('CERTIFICATE', 'MIIB') })],
  'an encoded key': [
    (x) => object('v1', 'ConfigMap', 'a', { binaryData: { a: btoa(pem('PRIVATE KEY', x)) } }),
    object('v1', 'ConfigMap', 'a', { binaryData: { a: btoa(pem('PUBLIC KEY', 'MIIB')) } }),
  ],
  "a key in a certificate's place": [
    (x) => secret({ stringData: { 'tls.crt': pem('PRIVATE KEY', x) } }),
    secret({ stringData: { 'tls.crt': pem('CERTIFICATE', 'MIIB') } }),
  ],
  "a token's own form": [(x) => config({ a: `ghp_${x.repeat(4)}` }), config({ a: 'ghp_short' })],
  "kubectl's copy": [(x) => secret(lastApplied(secret({ data: { a: btoa(x) } }))), secret(lastApplied(secret({})))],
  'a Secret in text': [
    (x) => config({ a: `kind: Secret\nstringData:\n  a: ${x}\n` }),
    config({ a: 'kind: Secret\nstringData:\n  a: $(A)\n' }),
  ],
  YAML: [(x) => config({ a: `password:\n  value: ${x}\n` }), config({ a: 'password:\n  file: a\n' })],
  JSON: [(x) => config({ a: `{"env":[{"value":"${x}","name":"API_KEY"}]}` }), config({ a: '{"max_tokens":5}' })],
  'a template': [(x) => template(`password: ${x}`), template('password: {{ .password }}')],
  "a template's variable": [
    (x) => template(`env:\n- name: DB_PASSWORD\n  value: ${x}`),
    template('env:\n- name: DB_HOST\n  value: db'),
  ],
  INI: [(x) => config({ a: `[default]\naws_secret_access_key = ${x}\n` }), config({ a: '# password = a\nb = 1\n' })],
  XML: [(x) => config({ a: `<a><password>${x}</password></a>` }), config({ a: '<password>${PW}</password>' })],
  "Hadoop's XML": [(x) => property('fs.s3a.secret.key', x, '\n  '), property('fs.s3a.secret.key', '${env.K}', '\n  ')],
  "Hadoop's XML on one line": [(x) => property('a.ConnectionPassword', x, ''), property('fs.s3a.endpoint', 'a', '')],
  code: [(x) => script(`connect(password="${x}")`), script('connect(password=args.password, token=token)')],
  'an export': [(x) => script(`export PGPASSWORD=${x}`), script('export PGPASSWORD=$(cat /pw)')],
  "a command's flag": [(x) => script(`mysql --password ${x}`), script('mysql --password "$PW"')],
  'a flag after two dollars': [(x) => script(`mysql -p$$${x} db`), script('mysql -p$$ROOT_PASSWORD db')],
  "MySQL's flag": [(x) => script(`mysql -u root -p${x} db`), script('mysql -u root -p$PW db; mkdir -p a')],
  "curl's header": [
    (x) => script(`curl -H "Authorization: Bearer ${x}" a`),
    script('curl -H "Authorization: Bearer $T" a # the Authorization Bearer token'),
  ],
  "curl's user": [(x) => script(`curl -s -u admin:${x} a`), script('curl -s -u admin:$PW a')],
  "curl's other header": [(x) => script(`curl -H "X-Vault-Token: ${x}" a`), script('curl -H "X-Vault-Token: $T" a')],
  "AWS's command": [
    (x) => script(`aws configure set aws_secret_access_key ${x}`),
    script('aws configure set region a'),
  ],
  "MinIO's command": [(x) => script(`mc alias set a http://b c ${x}`), script('mc alias set a http://b $A $B')],
  'a signed address': [(x) => variable('URL', `https://a/b?sv=1&sig=${x}${x}`), variable('URL', 'https://a/b?sig=1')],
  'a connection string': [(x) => variable('DB', `Server=a;Pwd=${x};`), variable('DB', 'Server=a;Pwd=$(PW);')],
  "a registry's login": [(x) => config({ a: `{"auth":"${btoa(`me:${x}`)}"}` }), config({ a: '{"auth":"oidc"}' })],
  SQL: [(x) => script(`CREATE USER a IDENTIFIED BY '${x}';`), script("CREATE USER a IDENTIFIED BY '${PW}';")],
};

/** Too unsure to refuse. */
const ONLY_HIDDEN: Record<string, Maker> = {
  'a misspelt field of a Secret': (x) => secret({ stringdata: { a: x } }),
  'a name with more words': (x) => variable('DB_PASSWORD_PROD', x),
  'any key': (x) => variable('ENCRYPTION_KEY', x),
  'a map of them': (x) => custom({ credentials: { alice: x } }),
  'a list of them': (x) => custom({ tokens: [x] }),
  'a block': (x) => template(`password: |\n  first\n  ${x}`),
  'a value before its name': (x) => template(`env:\n- value: ${x}\n  name: DB_PASSWORD`),
  "a template's argument": (x) => template(`args:\n- --password\n- ${x}`),
  'a continued line': (x) => script(`mysql --password \\\n  ${x}`),
  'a login': (x) => script(`docker login -u a -p ${x} registry.test`),
  "a tracker's login": (x) => script(`wandb login --relogin ${x}`),
  "MySQL's argument": (x) => container({ args: [`-p${x}`] }),
  "Redis's password": (x) => config({ a: `port 6379\nrequirepass ${x}\n` }),
  'a netrc': (x) => config({ a: `machine a login b password ${x}\n` }),
  'an address with no scheme': (x) => variable('DB', `root:${x}@db`),
  'a password with a slash': (x) => variable('DB', `mysql://root:a/${x}@db`),
  'a hash': (x) => config({ users: `admin:$2y$05$${x}\n` }),
  'a comment': (x) => script(`# password: ${x}`),
};

const causesOf = async (manifest: object) =>
  (await check(manifestsDir(manifest))).findings
    .filter(({ rule }) => rule === 'secret-in-git')
    .map(({ cause }) => cause);

test.each(Object.entries(REFUSED))('check finds a credential in %s', async (_, [make, nearMiss]) => {
  expect(await causesOf(make('hunter1'))).toEqual([expect.not.stringContaining('hunter')]);
  expect(await causesOf(nearMiss)).toEqual([]);
});

async function reportsOf(before: object, after: object) {
  const result = await diffOf([before], [after]);
  expect(result.installations[0]!.objects[0]!.fields).not.toEqual([]);
  return JSON.stringify(result) + toText(result, true) + toMarkdown(result);
}

test.each([...Object.entries(REFUSED).map(([name, [make]]) => [name, make] as const), ...Object.entries(ONLY_HIDDEN)])(
  'diff prints no credential in %s, whether it changes, comes or goes',
  async (_, make) => {
    const [one, two] = [make('hunter1'), make('hunter2')] as any[];
    const bare = object(one.apiVersion, one.kind, one.metadata.name);
    const reports = [await reportsOf(one, two), await reportsOf(bare, two), await reportsOf(one, bare)];
    expect(reports.join()).not.toMatch(/hunter|aHVudGVy|LS0tLS1/);
  },
);

test.each<[string, Maker]>([
  ["a mounted Secret's name", (x) => custom({ volumes: [{ name: 'a', secret: { secretName: x } }] })],
  [
    "a reference's key",
    (x) => container({ env: [{ name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'a', key: x } } }] }),
  ],
  ["a user's address", (x) => config({ a: `staticPasswords:\n- email: ${x}\n` })],
  ["a model's token", (x) => variable('PAD_TOKEN', x)],
  ['the line after a block', (x) => template(`password: |\n  a\nuser: ${x}`)],
  ['the host of a URL', (x) => variable('DB', `mysql://root:a@${x}`)],
  [
    'a waiver',
    (x) => ({ ...config({}), metadata: { name: 'a', annotations: { 'waive.cdk8s-kubeflow/public-credential': x } } }),
  ],
])('diff still prints %s', async (_, make) => {
  expect(await reportsOf(make('plain1'), make('plain2'))).toMatch(/plain1.*plain2/);
});

test.each([
  ['deep JSON', (x: string) => `${'['.repeat(100_000)}"${x}"${']'.repeat(100_000)}`],
  ['deep objects', (x: string) => `${'{"a":'.repeat(20_000)}"${x}"${'}'.repeat(20_000)}`],
  [
    'text inside text',
    (x: string) => Array.from({ length: 600 }, (_, at) => `${' '.repeat(at)}a: |\n`).join('') + ' '.repeat(600) + x,
  ],
  ...['password=', 'a:', '://a:', 'mysql ', '--token ', 'eyJ', ' '].map(
    (piece) => [`"${piece}" over and over`, (x: string) => piece.repeat(100_000 / piece.length) + x] as const,
  ),
])('%s gets a report', async (_, make) => {
  expect(await reportsOf(config({ a: make('x') }), config({ a: make('y') }))).toContain('data.a');
  expect(await reportsOf(config({}), config({ a: make('y') }))).toContain('data');
  expect((await check(manifestsDir(config({ a: make('y') })))).objects).toBe(1);
});

describe('synthesis', () => {
  const synthesize = (customize: (kubeflow: Kubeflow) => unknown, props: object = {}) => {
    const { app, kubeflow } = createKubeflow({ components: { only: ['notebooks'] }, ...props });
    customize(kubeflow);
    return app.files();
  };
  const errorOf = (work: () => unknown) => {
    try {
      work();
    } catch (error) {
      expect(inspect(error)).not.toContain('hunter');
      return (error as Error).message;
    }
    return undefined;
  };
  const controller = (kubeflow: Kubeflow) => kubeflow.object('Deployment', 'notebook-controller-deployment');

  test("refuses a PodDefault's credential, and takes a reference", () => {
    const profiles = (value: unknown) => ({
      profiles: [
        { name: 'a', owner: 'a@example.com', podDefaults: [{ name: 's3', env: { AWS_SECRET_ACCESS_KEY: value } }] },
      ],
    });
    expect(errorOf(() => synthesize(() => {}, profiles('hunter1')))).toMatch(/AWS_SECRET_ACCESS_KEY[^]*name: 'SECRET'/);
    expect(errorOf(() => synthesize(() => {}, profiles({ name: 's3', key: 'secret' })))).toBeUndefined();
  });

  test.each<[string, (kubeflow: Kubeflow, name: string) => unknown]>([
    [
      'a merge patch',
      (kubeflow, name) =>
        controller(kubeflow).patch({
          spec: { template: { spec: { containers: [{ name: 'manager', env: [{ name, value: 'hunter1' }] }] } } },
        }),
    ],
    [
      'a JSON patch',
      (kubeflow, name) =>
        kubeflow.object('ConfigMap', 'dex').jsonPatch([{ op: 'add', path: `/data/${name}`, value: 'hunter1' }]),
    ],
    [
      'an embedded value',
      (kubeflow, name) => kubeflow.object('ConfigMap', 'dex').setEmbedded(`data.config\\.yaml.${name}`, 'hunter1'),
    ],
  ])("refuses a credential in %s of upstream's object", (_, edit) => {
    expect(errorOf(() => synthesize((kubeflow) => edit(kubeflow, 'PASSWORD')))).toContain('error secret-in-git');
    expect(errorOf(() => synthesize((kubeflow) => edit(kubeflow, 'GREETING')))).toBeUndefined();
  });

  test("refuses a password in the destination's address", () => {
    const to = (server: string) => () =>
      synthesize(() => {}, { argocd: { repoUrl: REPO_URL, destination: { server } } });
    expect(errorOf(to('https://admin:hunter1@cluster.test'))).toContain('take the credentials out');
    expect(errorOf(to('https://cluster.test:6443'))).toBeUndefined();
  });

  test.each(['app-of-apps', 'application-set'] as const)(
    "refuses a chart's password in an %s, as check does",
    async (topology) => {
      const filesOf = (values: Record<string, unknown>, waiver?: string) => {
        const app = new GitOpsApp();
        const platform = new Platform(app, 'platform', { argocd: { repoUrl: REPO_URL }, topology });
        const chart = { repoUrl: 'https://charts.test', name: 'grafana', version: '1.0.0' };
        const application = new HelmApplication(platform, 'grafana', { namespace: 'grafana', chart, values });
        if (waiver) waive(application, 'secret-in-git', waiver);
        return app.files();
      };
      expect(errorOf(() => filesOf({ adminPassword: 'hunter1' }))).toMatch(/adminPassword[^]*existingSecret/);
      expect(errorOf(() => filesOf({ admin: { existingSecret: 'grafana', passwordKey: 'password' } }))).toBeUndefined();
      const report = await check(writeFiles(filesOf({ adminPassword: 'sample' }, 'a demonstration')));
      expect(report).toMatchObject({ errors: 0, waived: [{ rule: 'secret-in-git', waiver: 'a demonstration' }] });
    },
  );

  test.each([JsonPatch.replace('/a/b', 'hunter2'), JsonPatch.test('/kind', 'hunter2'), JsonPatch.remove('/data/a')])(
    'names a failing JSON patch without the object (%#)',
    (operation) => {
      const manifest = secret({ stringData: { a: 'hunter1' } });
      const makers = [
        (kubeflow: Kubeflow) => new ApiObject(kubeflow.layers.extensions, 'key', manifest),
        (kubeflow: Kubeflow) =>
          new YamlFiles(kubeflow.layers.extensions, 'key', { path: manifestsDir(manifest) }).objects[0]!,
      ];
      for (const make of makers) {
        const message = errorOf(() => synthesize((kubeflow) => make(kubeflow).addJsonPatch(operation)));
        expect(message).toMatch(/key.* cannot be written: .*JSON patches/);
      }
    },
  );
});
