// The steps of docs/tasks/backup.md. Velero's part is played here; the lab's volumes hold no data.
import { type KubeObject, startLab } from '../../lab';
import { expectLayersInOrder } from '../support/layer-order';
import { MINUTES, Site } from '../support/site';

jest.setTimeout(10 * MINUTES);

const props = { waves: 'compact', components: { only: ['katib', 'model-registry'] } } as const;
const NAMESPACES = ['auth', 'oauth2-proxy', 'kubeflow', 'admin'];
const NOTEBOOK_CLAIM = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { namespace: 'admin', name: 'notebook' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
};

/** An object as Velero restores it: without status, owners or binding, and a claim that selects the data mover's volume. */
function restored(kind: string, { metadata, status: _status, ...body }: KubeObject): KubeObject {
  const { name, namespace } = metadata;
  const labels = { ...metadata.labels, 'velero.io/restore-name': 'data' };
  const kept = Object.entries(metadata.annotations ?? {}).filter(([key]) => !key.startsWith('pv.kubernetes.io/'));
  const object = {
    ...body,
    apiVersion: 'v1',
    kind,
    metadata: { name, namespace, labels, annotations: Object.fromEntries(kept) },
  };
  if (kind !== 'PersistentVolumeClaim') return object;
  const selector = { matchLabels: { 'velero.io/dynamic-pv-restore': `${namespace}.${name}` } };
  return { ...object, spec: { ...body.spec, volumeName: undefined, selector } };
}

/** A claim as a user would write it, without Velero. */
function fromSnapshot({ apiVersion, kind, metadata: { name, namespace }, spec }: KubeObject): KubeObject {
  const dataSource = { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 'monday' };
  return { apiVersion, kind, metadata: { name, namespace }, spec: { ...spec, selector: undefined, dataSource } };
}

async function inLab(use: (site: Site) => Promise<void>): Promise<void> {
  const lab = await startLab();
  try {
    await use(new Site(lab));
  } finally {
    await lab.stop();
  }
}

const backup = { namespaces: [] as KubeObject[], claims: [] as KubeObject[], secrets: [] as KubeObject[] };
const credentialsIn = (secrets: readonly KubeObject[]) =>
  secrets
    .filter(({ metadata }) => metadata.labels?.['cdk8s-kubeflow/root'])
    .map(({ metadata, data, immutable }) => ({ name: metadata.name, data, immutable }));

test('a cluster is installed and backed up', () =>
  inLab(async (site) => {
    site.publish(props);
    await site.bootstrap();
    await site.converged(undefined, 7 * MINUTES);
    await site.lab.apply(NOTEBOOK_CLAIM);
    const saved = async (kind: string) =>
      (await site.lab.list(`v1/${kind.toLowerCase()}s`))
        .filter(({ metadata }) => NAMESPACES.includes(metadata.namespace ?? metadata.name))
        .map((object) => restored(kind, object));
    backup.namespaces = await saved('Namespace');
    backup.claims = await saved('PersistentVolumeClaim');
    backup.secrets = await saved('Secret');
    expect(backup.claims.map(({ metadata }) => metadata.name)).toEqual(['notebook', 'katib-mysql', 'metadata-mysql']);
    expect(credentialsIn(backup.secrets)).toHaveLength(5);
  }));

test('an empty cluster takes its volumes only together with their passwords', () =>
  inLab(async (site) => {
    const { lab } = site;
    expect(backup.claims).not.toEqual([]);
    // Not with kubectl, which would rewrite the last-applied annotation.
    const restore = async (items: KubeObject[]) => {
      for (const item of items) await lab.api.create(`v1/${item.kind!.toLowerCase()}s`, item);
    };
    site.publish(props);
    await restore([...backup.namespaces, ...backup.claims.slice(0, -1)]);
    await lab.kubectl(['apply', '--filename=-'], { input: JSON.stringify(fromSnapshot(backup.claims.at(-1)!)) });
    expect(await site.report('bootstrap', '--yes')).toMatchObject({
      code: 1,
      done: [],
      problems: [
        expect.stringMatching(/katib-mysql-secrets is missing.*the Velero restore data/),
        expect.stringMatching(/model-registry-db-secrets is missing.*the VolumeSnapshot monday/),
      ],
    });

    await restore(backup.secrets);
    const claimUids = async () => (await lab.list('v1/persistentvolumeclaims')).map(({ metadata }) => metadata.uid);
    const claims = await claimUids();
    const { done, logins } = await site.bootstrap();
    expect([done.filter((step: string) => step.includes('Secret')), logins]).toEqual([[], []]);
    await site.converged(undefined, 7 * MINUTES);
    expect([await lab.allPodsReady(), lab.refusedWrites(), await lab.podsWithoutSidecar()]).toEqual([true, [], []]);
    // The user's claim comes before every layer.
    const writes = lab
      .writes()
      .filter(({ actor, resource }) => actor !== 'user' || resource !== 'persistentvolumeclaims');
    expectLayersInOrder(site.plan, writes);
    expect(await claimUids()).toEqual(claims);
    expect(credentialsIn(await lab.list('v1/secrets'))).toEqual(credentialsIn(backup.secrets));
    expect((await site.report('status')).code).toBe(0);
  }));
