import type { Construct } from 'constructs';
import { bindings } from '../../../kubernetes/bindings';
import { type Edit, patch } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { Change } from '../../setting';
import { type CloudIdentity, identityAnnotations } from '../shared/cloud-identity';
import { addProfileAccount, PROFILE_ACCOUNTS, profilesIn, withAccountsOf } from '../shared/profile-accounts';
import { setWorkflowDefault } from '../shared/workflow-defaults';

/** Azure's webhook sees only pods that are created with this label. It is not called for one that a PodDefault adds. */
export const AZURE_LABEL = 'azure.workload.identity/use';
const labels = { [AZURE_LABEL]: 'true' };

export function addIdentity(scope: Construct, namespace: string, identity: CloudIdentity, release: Release): void {
  for (const name of PROFILE_ACCOUNTS) addProfileAccount(scope, namespace, name, identityAnnotations(identity));
  if (!identity.azure || !release.has('poddefaults')) return;
  // It changes no pod. The notebook form shows it, and gives the notebook its selector's label.
  new (bindings.podDefault().PodDefault)(scope, 'azure-identity', {
    metadata: { name: 'kubeflow-azure-identity', namespace },
    spec: { desc: "Use the profile's Azure identity", selector: { matchLabels: labels } },
  });
}

/** Argo CD takes a former identity's annotations only off an account that is still in Git. */
export const ACCOUNTS_WITHOUT_IDENTITY: Change = {
  type: 'pass',
  name: 'accounts',
  run(model, tools) {
    const declared = profilesIn(model).filter(({ origin }) => origin === 'profiles');
    return withAccountsOf(declared, model, 'profiles', tools);
  },
};

/** Has pipeline steps and model servers ask for their account's Azure identity. Notebooks do by the form's default. */
export function* askForAzureIdentity(release: Release): Iterable<Edit> {
  yield* setWorkflowDefault(release, 'podMetadata.labels', labels);
  for (const runtime of release.objects.filter(({ facts }) => facts.kind === 'ClusterServingRuntime'))
    yield patch(runtime, { spec: { labels } });
}
