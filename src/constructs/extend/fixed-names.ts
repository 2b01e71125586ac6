import { optionsIn } from '../../argocd/sync-settings';
import type { Manifest } from '../../kubernetes/manifest';
import { isNameless } from '../../kubernetes/read-manifests';

const DELETE_POLICY = 'argocd.argoproj.io/hook-delete-policy';
/** As in Kubernetes, which leaves room for a suffix within 63 characters. */
const PREFIX_LENGTH = 58;

/**
 * Ordering, patches and reviews all go by names, so `generateName: migrate-` becomes `migrate-1`, and the next such
 * object `migrate-2`. A hook still runs anew at each sync, because Argo CD first deletes the last one.
 */
export function withFixedNames(manifests: readonly Manifest[]): Manifest[] {
  const counts = new Map<string, number>();
  return manifests.map((manifest) => {
    if (!isNameless(manifest)) return manifest;
    const { generateName: _generateName, ...metadata } = manifest.metadata;
    const prefix = metadata.name.slice(0, PREFIX_LENGTH);
    const counted = `${manifest.kind}/${prefix}`;
    counts.set(counted, (counts.get(counted) ?? 0) + 1);
    // That deletion is Argo CD's default only for a hook that names no policy.
    const policies = optionsIn(metadata.annotations, DELETE_POLICY);
    const annotations =
      policies.length > 0
        ? { ...metadata.annotations, [DELETE_POLICY]: [...new Set([...policies, 'BeforeHookCreation'])].join(',') }
        : metadata.annotations;
    return { ...manifest, metadata: { ...metadata, name: `${prefix}${counts.get(counted)}`, annotations } };
  });
}
