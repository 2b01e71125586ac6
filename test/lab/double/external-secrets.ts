import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject, Labels } from '../api';
import { type Condition, encodeValues, ownedBy } from '../objects';
import { minimalCrd } from './operators';
import { reconcile, setConditions } from './reconcile';
import type { World } from './world';

const GROUP = 'external-secrets.io';

/**
 * Turns an ExternalSecret whose store exists into a Secret. A value is made up from its remote key and property, so two
 * references to one remote value agree. `dataFrom` adds nothing: only a real store knows its keys.
 */
export async function startExternalSecrets(world: World): Promise<void> {
  const api = world.client('external-secrets');
  const define = async (kind: string, scope: string) => {
    const crd = minimalCrd(kind, GROUP, scope);
    await api.create(world.crds.resource, crd);
    return world.watchCustom(`${GROUP}/v1/${crd.spec.names.plural}`);
  };
  const externalSecrets = await define('ExternalSecret', 'Namespaced');
  const stores = await define('SecretStore', 'Namespaced');
  const clusterStores = await define('ClusterSecretStore', 'Cluster');

  const sync = async (external: KubeObject) => {
    const { metadata, spec } = external;
    const report = (verdict: Omit<Condition, 'type'>) =>
      setConditions(api, externalSecrets, external, [{ type: 'Ready', ...verdict }]);
    const { kind = 'SecretStore', name: store = '' } = spec.secretStoreRef ?? {};
    if (!(kind === 'ClusterSecretStore' ? clusterStores.get(store) : stores.get(store, metadata.namespace))) {
      return report({ status: 'False', reason: 'SecretSyncedError', message: `could not get ${kind} "${store}"` });
    }
    const { name = metadata.name, creationPolicy = 'Owner', template } = spec.target ?? {};
    const data = encodeValues(valuesOf(spec));
    const existing = world.secrets.get(name, metadata.namespace);
    if (!existing) {
      const ownerReferences = creationPolicy === 'Owner' ? ownedBy(external, `${GROUP}/v1`, 'ExternalSecret') : [];
      const secretMetadata = { ...template?.metadata, name, namespace: metadata.namespace, ownerReferences };
      await api.create('v1/secrets', { metadata: secretMetadata, type: template?.type, data });
    } else if (!isDeepStrictEqual({ ...existing.data }, { ...existing.data, ...data })) {
      await api.update('v1/secrets', existing, { data });
    }
    return report({ status: 'True', reason: 'SecretSynced', message: 'secret synced' });
  };

  const valid: Condition[] = [{ type: 'Ready', status: 'True', reason: 'Valid', message: 'store validated' }];
  reconcile('external-secrets', [externalSecrets, stores, clusterStores, world.secrets], () => [
    ...[stores, clusterStores].flatMap((source) =>
      source.all().map((store) => setConditions(api, source, store, valid)),
    ),
    ...externalSecrets
      .all()
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map(sync),
  ]);
}

function valuesOf({ data = [], target }: any): Labels {
  const fetched: Labels = {};
  for (const { secretKey, remoteRef } of data) {
    fetched[secretKey] = createHash('md5')
      .update(`${remoteRef.key}#${remoteRef.property ?? ''}`)
      .digest('hex');
  }
  const template = target?.template;
  if (!template?.data) return fetched;
  const values: Labels = template.mergePolicy === 'Merge' ? { ...fetched } : {};
  for (const [key, text] of Object.entries<string>(template.data)) {
    // Only plain `{{ .key }}` is understood.
    values[key] = text.replace(/\{\{\s*\.(\w+)\s*\}\}/g, (whole, name) => fetched[name] ?? whole);
  }
  return values;
}
