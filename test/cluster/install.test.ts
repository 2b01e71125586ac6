// The whole life of the default installation, as a user goes through it. The tests build on each other.
import { compareSync } from 'bcryptjs';
import { decode } from '../lab';
import { expectLaterCommitLands } from './support/delivery';
import { expectCleanInstall, expectNoDrift } from './support/install';
import { expectUninstalled } from './support/removal';
import { MINUTES, useSite } from './support/site';

jest.setTimeout(15 * MINUTES);

const site = useSite({ argocdVersion: '3.4.3', argocdSettings: { 'ui.bannercontent': 'kept' } });
const userWrites = () =>
  site()
    .lab.writes()
    .filter(({ actor }) => actor === 'user');
const secret = async (namespace: string, name: string, key: string) =>
  decode((await site().lab.get('v1/secrets', name, namespace))!.data[key]);

let output = '';

test('bootstrap writes nothing with --dry-run, or without consent', async () => {
  await site().publishProgram('src/main.ts');
  expect(await site().cli('bootstrap', '--dry-run')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Context: lab\nWould:.*health gate/s),
  });
  expect(await site().cli('bootstrap')).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  expect(userWrites()).toEqual([]);
});

test('the install converges on the first try, layer by layer', async () => {
  const { code, stdout, stderr } = await site().cli('bootstrap', '--yes', '--wait', '--timeout=780');
  output = stdout;
  expect({ code, stdout }).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Everything is Synced and Healthy'),
  });
  expect(stderr).toMatch(/kubeflow-infrastructure \(wave 0\): waiting for.*kubeflow \(wave 1\): Synced and Healthy/s);
  await site().converged();
  await expectCleanInstall(site());
  // A lagging cache can set off one self-heal right after a sync. A fight with a controller would set off more.
  for (const name of ['kubeflow-cert-manager', 'kubeflow-infrastructure', 'kubeflow']) {
    expect(
      (await site().lab.application(name))!.status.operationState.operation.sync.autoHealAttemptsCount ?? 0,
    ).toBeLessThan(2);
  }
  expect((await site().lab.get('v1/configmaps', 'argocd-cm', 'argocd'))!.data['ui.bannercontent']).toBe('kept');
  expect(await site().lab.get('v1/serviceaccounts', 'default-editor', 'admin')).toBeDefined();
});

test('the credentials are random, agree with each other, and are shown nowhere but the first login', async () => {
  const { credentials } = site().plan;
  const password = /password: (\w{32})/.exec(output)![1]!;
  expect(
    compareSync(
      password,
      await secret('auth', credentials.find(({ name }) => name.startsWith('dex-user'))!.name, 'hash'),
    ),
  ).toBe(true);
  expect(await secret('auth', 'dex-oidc-client', 'OIDC_CLIENT_SECRET')).toBe(
    await secret('oauth2-proxy', 'oauth2-proxy', 'client-secret'),
  );

  const values = await Promise.all(
    credentials.flatMap(({ namespace, name, generate = {} }) =>
      Object.keys(generate)
        .filter((key) => 'random' in generate[key]!)
        .map((key) => secret(namespace, name, key)),
    ),
  );
  expect(new Set(values).size).toBe(values.length - 1);
  for (const value of values) {
    expect(value).toMatch(/^\w{32}$/);
    expect(output).not.toContain(value);
  }
});

test('running bootstrap again changes nothing', async () => {
  const before = userWrites().length;
  expect(await site().bootstrap()).toMatchObject({ warnings: [], steps: [], logins: [] });
  expect(userWrites()).toHaveLength(before);
});

test('after the controllers have rewritten their fields, nothing drifts', async () => {
  const { lab } = site();
  const validator = await lab.get(
    'admissionregistration.k8s.io/v1/validatingwebhookconfigurations',
    'istio-validator-istio-system',
  );
  expect(validator!.webhooks[0]).toMatchObject({
    failurePolicy: 'Fail',
    clientConfig: { caBundle: expect.any(String) },
  });

  await expectNoDrift(site());
});

test('a hand-edited Deployment is healed', async () => {
  const { lab } = site();
  const image = async () =>
    (await lab.get('apps/v1/deployments', 'katib-ui', 'kubeflow'))!.spec.template.spec.containers[0].image;
  const original = await image();
  await lab.kubectl(['set', 'image', '--namespace=kubeflow', 'deployment/katib-ui', '*=edited:1']);
  await lab.waitFor('the image to be restored', async () => (await image()) === original);
  await site().converged();
});

test('a later commit that changes one layer lands', () => expectLaterCommitLands(site(), 'rendered'));

test('uninstall removes everything but the data, last layer first', async () => {
  const data = await site().dataUids();
  const since = Date.now();
  const report = await site().report('uninstall', '--yes');
  expect(report.kept).toEqual(
    expect.arrayContaining([
      'Profile/admin',
      'Namespace/admin',
      'PersistentVolumeClaim/kubeflow/mysql-pv-claim',
      'Secret/kubeflow/mysql-secret',
    ]),
  );
  await expectUninstalled(site(), since);
  expect(await site().lab.list('argoproj.io/v1alpha1/appprojects')).toHaveLength(1);
  expect(await site().dataUids()).toEqual(data);
});

test('--delete-data needs its own confirmation, and then leaves nothing', async () => {
  const data = await site().dataUids();
  expect(await site().cli('uninstall', '--yes', '--delete-data')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--confirm-delete-data lab'),
  });
  expect((await site().cli('uninstall', '--yes', '--delete-data', '--confirm-delete-data=other')).code).toBe(2);
  expect(await site().dataUids()).toEqual(data);

  await site().report('uninstall', '--yes', '--delete-data', '--confirm-delete-data=lab');
  const left = await site().lab.kubectl(['get', 'namespaces,crd,pvc', '--all-namespaces', '--output=name']);
  expect(
    left
      .trim()
      .split('\n')
      .filter((name) => !/argo(cd|proj\.io)$|\/(default|kube-[a-z-]+)$/.test(name)),
  ).toEqual([]);
});
