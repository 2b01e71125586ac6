import { addBeside } from '../edits';
import type { Repair } from './repair';

export const formerStoreAddress: Repair = {
  id: 'former-store-address',
  components: ['pipelines'],
  // Metacontroller never updates a profile's ConfigMaps.
  reason: 'Profiles and recurring runs from v1.11.0 look for the object store at an address that later releases drop',
  source: 'kubeflow/community-distribution v1.11.0, pipelines-profile-controller/sync.py',
  forUpgrades: true,
  edits: (release) =>
    release.installed('pipelines.storeService').map((store) => {
      const { namespace, selector } = store.facts;
      const spec = { selector, ports: [{ name: 'http', port: 9000, protocol: 'TCP', targetPort: 8333 }] };
      const metadata = { name: 'minio-service', namespace };
      return addBeside(store, { apiVersion: 'v1', kind: 'Service', metadata, spec });
    }),
};
