import { applyPatch } from '../../kubernetes/apply-patch';
import { fieldsToOmit } from '../../kubernetes/controller-fields';
import { displayKey } from '../../kubernetes/identity';
import { withAnnotations } from '../../kubernetes/manifest';
import { SYNC_WAVE } from '../../argocd/sync-settings';
import { counted } from '../../util/wording';
import { Adoption } from '../adoption';
import type { InputObject } from '../input';
import type { Pair, Sides } from './model';

/** Plain manifests of which Argo CD is to take over. What `render` wrote has a wave on every object. */
const isAdoption = ({ before, after }: Sides): boolean =>
  !before.plan &&
  after.plan?.release !== undefined &&
  before.objects.some(({ manifest }) => !manifest.metadata.annotations?.[SYNC_WAVE]);

/** The pairs, as far as they change a cluster that is adopted, and a step for what stays there. */
export function asAdopted(pairs: readonly Pair[], sides: Sides): { pairs: readonly Pair[]; steps: string[] } {
  if (!isAdoption(sides)) return { pairs, steps: [] };
  const adoption = new Adoption(sides.after.plan!);
  const staying = pairs.flatMap(({ before, after }) =>
    before && !after && !adoption.heirOf(before.id, before.manifest) ? before : [],
  );
  return {
    pairs: pairs
      .filter(({ before }) => !before || !staying.includes(before))
      .map(({ before, after }) => ({ before: before && after ? inOurWords(before, after) : before, after })),
    steps: leftOutSteps(
      staying.filter(({ id }) => !adoption.uses(id)),
      adoption,
    ),
  };
}

function leftOutSteps(objects: readonly InputObject[], adoption: Adoption): string[] {
  if (objects.length === 0) return [];
  const groups = Map.groupBy(objects, ({ id }) => adoption.absentComponentOf(id) ?? '');
  const names = [
    ...[...groups].flatMap(([name, own]) => (name ? `${own.length} of the component ${name}` : [])),
    ...(groups.get('') ?? []).map(({ key }) => displayKey(key)),
  ];
  return [
    `The program leaves out ${counted(objects.length, 'object')} that Argo CD will neither manage nor delete: ` +
      `${names.join(', ')}. Declare what you use, and delete the rest, but back up volumes and Profiles first.`,
  ];
}

/** With the instructions to Argo CD that every object gets, and without the blanks that synthesis omits. */
function inOurWords(before: InputObject, after: InputObject): InputObject {
  const operations = fieldsToOmit(before.id, before.manifest).map((path) => ({ op: 'remove' as const, path }));
  const manifest = operations.length > 0 ? applyPatch(before.manifest, { type: 'json', operations }) : before.manifest;
  const added = Object.entries(after.manifest.metadata.annotations ?? {}).filter(
    ([name]) => name.startsWith('argocd.argoproj.io/') && manifest.metadata.annotations?.[name] === undefined,
  );
  return { ...before, manifest: withAnnotations(manifest, Object.fromEntries(added)) };
}
