import type { JsonPatchOperation } from '../../../kubernetes/patches';
import { digest } from '../../../util/text';
import { type Edit, jsonPatch } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';

/** The first attachments of upstream's DecoratorController, in its order. */
const ATTACHMENTS = ['secrets', 'configmaps'] as const;

/** Has Metacontroller bring the profiles that exist up to date whenever `settings` of Pipelines' profile hook change. */
export function* followSettings(
  release: Release,
  hook: 'customize' | 'sync',
  settings: string,
  updated: readonly (typeof ATTACHMENTS)[number][],
): Iterable<Edit> {
  // Upstream never updates what a profile already has.
  const updateInPlace = updated.flatMap((resource): JsonPatchOperation[] => {
    const path = `/spec/attachments/${ATTACHMENTS.indexOf(resource)}`;
    return [
      { op: 'test', path: `${path}/resource`, value: resource },
      { op: 'replace', path: `${path}/updateStrategy/method`, value: 'InPlace' },
    ];
  });
  // A new URL makes Metacontroller visit every profile now, not within the hour.
  const { name } = release.role('pipelines.profileHookService').facts;
  const url = `http://${name}/${hook}?settings=${digest(settings, 12)}`;
  const trigger = release.role('pipelines.profileHookTrigger');
  yield jsonPatch(trigger, ...updateInPlace, { op: 'add', path: `/spec/hooks/${hook}`, value: { webhook: { url } } });
  yield { type: 'order', object: trigger, after: release.role('pipelines.profileHook') };
}
