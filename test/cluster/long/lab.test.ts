// Tests of the lab itself: a double that is too lenient would let every scenario pass.
import { conditionOf, isGreen, isReady, type Lab, MISSING_IMAGE_TAG, startLab } from '../../lab';

jest.setTimeout(180_000);

let lab: Lab;

beforeAll(async () => {
  lab = await startLab({
    applicationSets: { progressiveSyncs: true },
    remote: { labels: { stage: 'canary' } },
    externalSecrets: true,
  });
});

afterAll(() => lab?.stop());

function object(apiVersion: string, kind: string, id: string, body: object = {}, metadata: object = {}) {
  const [name, namespace] = id.split('/').toReversed();
  return { apiVersion, kind, metadata: { name, namespace, ...metadata }, ...body };
}

function podSpec(extra: object = {}, image = 'example.com/app:1') {
  return { containers: [{ name: 'main', image }], ...extra };
}

function workload(kind: string, id: string, labels: object, spec: object = podSpec()) {
  return object('apps/v1', kind, id, {
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  });
}

function application(path: string, destination: object) {
  return {
    project: 'default',
    source: { repoURL: lab.repo.url, targetRevision: 'main', path },
    destination: { namespace: 'default', ...destination },
    syncPolicy: { automated: { prune: true } },
  };
}

function claim(id: string) {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  return object('v1', 'PersistentVolumeClaim', id, { spec });
}

function customResourceDefinition(group: string, kind: string, scope: string) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const versions = [{ name: 'v1', served: true, storage: true, subresources: { status: {} }, schema }];
  const spec = { group, scope, names: { kind, plural }, versions };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `${plural}.${group}`, { spec });
}

test('Argo CD installs, updates after a restart, and deletes an Application', async () => {
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  const objects = [
    object('v1', 'Namespace', 'demo'),
    claim('demo/data'),
    workload('Deployment', 'demo/web', { app: 'web' }, podSpec({ volumes })),
    workload('StatefulSet', 'demo/db', { app: 'db' }),
    workload('DaemonSet', 'demo/agent', { app: 'agent' }),
    object('batch/v1', 'Job', 'demo/once', { spec: { template: { spec: podSpec({ restartPolicy: 'Never' }) } } }),
    object('autoscaling/v2', 'HorizontalPodAutoscaler', 'demo/web', {
      spec: { maxReplicas: 2, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' } },
    }),
  ];
  lab.repo.commit(Object.fromEntries(objects.map((o) => [`demo/${o.kind}.json`, JSON.stringify(o)])), 'Add demo');
  const spec = application('demo', { name: 'in-cluster' });
  const finalizers = ['resources-finalizer.argocd.argoproj.io'];
  await lab.apply(object('argoproj.io/v1alpha1', 'Application', 'argocd/demo', { spec }, { finalizers }));
  await lab.waitFor('demo to be green', () => lab.allApplicationsGreen(['demo']));
  expect(await lab.allPodsReady()).toBe(true);

  await lab.killController();
  const newer = workload('DaemonSet', 'demo/agent', { app: 'agent' }, podSpec({}, 'example.com/app:2'));
  const revision = lab.repo.commit({ 'demo/DaemonSet.json': JSON.stringify(newer) }, 'Update the agent');
  await lab.restartController();
  await lab.refresh('hard');
  await lab.waitFor('the update', async () => {
    const demo = await lab.application('demo');
    return isGreen(demo) && demo?.status.sync.revision === revision && lab.allPodsReady();
  });

  await lab.kubectl(['delete', 'application', 'demo', '--namespace=argocd', '--timeout=90s']);
  expect(await lab.get('v1/namespaces', 'demo')).toBeUndefined();
  expect(lab.writes()).toContainEqual(expect.objectContaining({ actor: 'argocd', resource: 'jobs', code: 201 }));
  expect(lab.refusedWrites()).toEqual([]);
});

test('an ApplicationSet rolls out to the second cluster', async () => {
  lab.repo.commit({ 'edge/web.json': JSON.stringify(workload('Deployment', 'web', { app: 'web' })) }, 'Add edge');
  const steps = [{ matchExpressions: [{ key: 'stage', operator: 'In', values: ['canary'] }] }];
  const spec = {
    generators: [{ clusters: { selector: { matchLabels: { stage: 'canary' } } } }],
    strategy: { type: 'RollingSync', rollingSync: { steps } },
    template: {
      metadata: { name: 'edge-{{name}}', labels: { stage: 'canary' } },
      spec: { ...application('edge', { server: '{{server}}' }), syncPolicy: {} },
    },
  };
  await lab.apply(object('argoproj.io/v1alpha1', 'ApplicationSet', 'argocd/edge', { spec }));
  await lab.waitFor('the rollout', () => lab.allApplicationsGreen(['edge-remote']));
  expect(await lab.remote.allPodsReady()).toBe(true);
});

test('pods wait for keys and images, claims for pods, and a timeout says so', async () => {
  const volumes = [{ name: 'v', secret: { secretName: 'login', items: [{ key: 'password', path: 'p' }] } }];
  await lab.apply(
    object('v1', 'Secret', 'default/login'),
    object('v1', 'Pod', 'default/needy', { spec: podSpec({ volumes }) }),
    object('v1', 'Pod', 'default/broken', { spec: podSpec({}, `example.com/app:${MISSING_IMAGE_TAG}`) }),
    claim('default/unused'),
  );
  const needyIsReady = async () => isReady(await lab.get('v1/pods', 'needy', 'default'));
  await expect(lab.waitFor('the pod', needyIsReady, 7000)).rejects.toThrow(
    /Back-off pulling[^]*couldn't find key password[^]*Claims not bound:\s+default\/unused/,
  );

  await lab.apply(
    object('external-secrets.io/v1', 'ClusterSecretStore', 'vault'),
    object('external-secrets.io/v1', 'ExternalSecret', 'default/login', {
      spec: {
        secretStoreRef: { kind: 'ClusterSecretStore', name: 'vault' },
        data: [{ secretKey: 'password', remoteRef: { key: 'login' } }],
      },
    }),
  );
  await lab.waitFor('the pod', needyIsReady);
});

test('a pod that missed its sidecar is reported after it is gone', async () => {
  await lab.apply(
    object('v1', 'Namespace', 'meshed', {}, { labels: { 'istio-injection': 'enabled' } }),
    object('v1', 'ServiceAccount', 'meshed/default'),
    object('v1', 'Pod', 'meshed/early', { spec: podSpec() }),
    object('v1', 'Pod', 'meshed/host', { spec: podSpec({ hostNetwork: true }) }),
    object('v1', 'Pod', 'meshed/out', { spec: podSpec() }, { labels: { 'sidecar.istio.io/inject': 'false' } }),
  );
  await lab.kubectl(['delete', 'pods', '--all', '--namespace=meshed']);
  expect(await lab.podsWithoutSidecar()).toEqual(['meshed/early']);
});

test('a webhook refuses writes until cert-manager has certified its pod', async () => {
  await lab.apply(
    customResourceDefinition('cert-manager.io', 'Issuer', 'Namespaced'),
    customResourceDefinition('cert-manager.io', 'Certificate', 'Namespaced'),
  );
  await lab.kubectl(['wait', '--for=condition=Established', 'crds', '--all']);
  const issuer = (name: string, spec: object) => object('cert-manager.io/v1', 'Issuer', `default/${name}`, { spec });
  const certificate = (name: string, from: string, spec: object = {}) =>
    object('cert-manager.io/v1', 'Certificate', `default/${name}`, {
      spec: { secretName: name, issuerRef: { name: from }, ...spec },
    });
  const webhook = {
    name: 'guard.example.com',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    clientConfig: { service: { namespace: 'default', name: 'guard' } },
    objectSelector: { matchLabels: { guarded: 'true' } },
    rules: [{ operations: ['CREATE'], apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'] }],
  };
  const volumes = [{ name: 'tls', secret: { secretName: 'guard' } }];
  await lab.apply(
    issuer('self', { selfSigned: {} }),
    issuer('ca', { ca: { secretName: 'root' } }),
    issuer('acme', { acme: {} }),
    certificate('root', 'self', { isCA: true }),
    certificate('guard', 'ca', { dnsNames: ['guard.default.svc'] }),
    certificate('public', 'acme'),
    workload('Deployment', 'default/guard', { app: 'guard' }, podSpec({ volumes })),
    object('v1', 'Service', 'default/guard', { spec: { selector: { app: 'guard' }, ports: [{ port: 443 }] } }),
    object(
      'admissionregistration.k8s.io/v1',
      'ValidatingWebhookConfiguration',
      'guard',
      { webhooks: [webhook] },
      {
        annotations: { 'cert-manager.io/inject-ca-from': 'default/guard' },
      },
    ),
  );
  const guarded = object('v1', 'ConfigMap', 'default/guarded', {}, { labels: { guarded: 'true' } });
  await expect(lab.apply(guarded)).rejects.toThrow('failed calling webhook');
  expect(lab.refusedWrites()).toMatchObject([
    { name: 'guarded', reason: expect.stringContaining('guard.example.com') },
  ]);

  const labels = (name: string, component: string) => ({
    'app.kubernetes.io/name': name,
    'app.kubernetes.io/component': component,
  });
  await lab.apply(
    workload('Deployment', 'default/cert-manager', labels('cert-manager', 'controller')),
    workload('Deployment', 'default/cainjector', labels('cainjector', 'cainjector')),
  );
  await lab.waitFor('the webhook', () => lab.allPodsReady());
  await lab.apply(guarded);
  const pending = await lab.get('cert-manager.io/v1/certificates', 'public', 'default');
  expect(conditionOf(pending, 'Ready')?.status).toBe('False');
});

test('the Profiles controller meshes and owns a namespace that it creates, but not one that it adopts', async () => {
  await lab.apply(customResourceDefinition('kubeflow.org', 'Profile', 'Cluster'));
  await lab.kubectl(['wait', '--for=condition=Established', 'crds', '--all']);
  const owner = 'owner@example.com';
  const profile = (name: string) => object('kubeflow.org/v1', 'Profile', name, { spec: { owner: { name: owner } } });
  const data = { 'namespace-labels.yaml': 'added: configured\nkept: configured\nremoved: ""' };
  const volumes = [{ name: 'labels', configMap: { name: 'namespace-labels' } }];
  await lab.apply(
    object('v1', 'Namespace', 'adopted', {}, { annotations: { owner }, labels: { kept: 'own', removed: 'own' } }),
    object('v1', 'Namespace', 'foreign'),
    object('v1', 'ConfigMap', 'default/namespace-labels', { data }),
    workload('Deployment', 'default/profiles', { app: 'profile-controller' }, podSpec({ volumes })),
    ...['adopted', 'created', 'foreign'].map(profile),
  );
  const settled = async (name: string) => {
    await lab.waitFor(`the Profile ${name}`, async () => {
      const { metadata, status } = (await lab.get('kubeflow.org/v1/profiles', name))!;
      return metadata.finalizers ?? status?.conditions;
    });
    const { labels, ownerReferences } = (await lab.get('v1/namespaces', name))!.metadata;
    const { 'kubernetes.io/metadata.name': _, ...rest } = labels!;
    return { labels: rest, ownerReferences };
  };
  expect(await settled('adopted')).toEqual({ labels: { added: 'configured', kept: 'own' } });
  expect(await settled('foreign')).toEqual({ labels: {} });
  expect(await settled('created')).toEqual({
    labels: { added: 'configured', kept: 'configured', 'istio-injection': 'enabled' },
    ownerReferences: [expect.objectContaining({ kind: 'Profile', name: 'created' })],
  });
});
