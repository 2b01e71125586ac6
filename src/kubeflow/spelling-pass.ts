import { isDeepStrictEqual } from 'node:util';
import { groupKindOf } from '../kubernetes/identity';
import { isRecord, type Manifest } from '../kubernetes/manifest';
import { canonicalQuantity } from '../kubernetes/quantity';
import type { Model } from '../plan/model';
import { withManifest } from '../plan/patching';

/** The maps of quantities, by the field that holds each and its own. */
const AMOUNTS = new Set(['resources.requests', 'resources.limits', 'resourceQuotaSpec.hard']);

/**
 * Kubeflow's controllers and webhooks write quantities back in Kubernetes' spelling. Argo CD knows that this changes
 * nothing in a built-in kind, but compares a custom resource as text.
 */
export function withCanonicalQuantities(model: Model): Model {
  const kinds = new Set(model.shipped.flatMap(({ facts }) => facts.crd?.defines ?? []));
  const objects = model.objects.map((object) => {
    if (!object.manifest || !kinds.has(groupKindOf(object.facts))) return object;
    const manifest = respelt(object.manifest, '', '') as Manifest;
    return isDeepStrictEqual(manifest, object.manifest) ? object : withManifest(object, manifest);
  });
  return { ...model, objects };
}

function respelt(value: unknown, holder: string, field: string): unknown {
  if (Array.isArray(value)) return value.map((item) => respelt(item, '', ''));
  if (!isRecord(value)) return value;
  const isAmount = (inner: unknown): boolean =>
    AMOUNTS.has(`${holder}.${field}`) && (typeof inner === 'string' || typeof inner === 'number');
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [
      name,
      isAmount(inner) ? canonicalQuantity(String(inner)) : respelt(inner, field, name),
    ]),
  );
}
