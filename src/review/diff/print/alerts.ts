import { displayKey } from '../../../kubernetes/identity';
import { counted, someOf, wrap } from '../../../util/wording';
import type { Danger, Diff, InstallationDiff } from '../model';
import { firstOf, printable, type Section } from './section';

/** `staging: 3 objects added, 1 changed; 2 dangers`. */
export function headline({ folder, release, objects, dangers, accepted }: InstallationDiff): string {
  const counts = ['added', 'changed', 'removed']
    .map((type) => ({ type, count: objects.filter((object) => object.type === type).length }))
    .filter(({ count }) => count > 0)
    .map(({ type, count }, index) => `${index === 0 ? counted(count, 'object') : count} ${type}`);
  const subject = [folder, release && `Kubeflow ${release.before} → ${release.after}`].filter(Boolean).join(', ');
  const alarm = dangers.length > 0 ? counted(dangers.length, 'danger') : 'no danger';
  return `${subject && `${subject}: `}${counts.join(', ') || 'No object changes'}; ${alarm}${accepted ? ` besides ${accepted} accepted` : ''}`;
}

export function absenceNotes({ absent }: Diff): string[] {
  return absent ? [printable(`${absent} does not exist, so it counts as empty.`)] : [];
}

/** What a reviewer must not miss. At most `most` objects are named for one cause. */
export function alertSections({ dangers, steps }: InstallationDiff, most = Infinity): Section[] {
  const alike = Map.groupBy(dangers, ({ id, effect, fix }) => `${id} ${effect} ${fix}`);
  return [
    { title: 'Dangers', lines: [...alike.values()].flatMap((group) => dangerLines(group, most)) },
    { title: 'To do by hand', lines: steps.flatMap((step) => wrap('! ', step)) },
  ];
}

function dangerLines(group: readonly Danger[], most: number): string[] {
  const { id, effect, fix } = group[0]!;
  const byChange = [...Map.groupBy(group, ({ change }) => change)];
  const unnamed = byChange.slice(most).flatMap(([, members]) => members).length;
  const subjects = byChange.slice(0, most).flatMap(([change, members]) =>
    wrap(
      '    ',
      `${someOf(
        members.map(({ object }) => displayKey(object)),
        most,
      )}: ${change}`,
    ),
  );
  const codes = [...new Set(group.flatMap(({ code }) => code ?? []))];
  return [
    ...wrap('! ', `${id}: ${effect}`),
    ...subjects,
    ...(unnamed > 0 ? [`    and ${counted(unnamed, 'other object')}`] : []),
    ...wrap('    Fix: ', fix),
    ...firstOf(
      codes.map((code) => `      ${code}`),
      most,
    ),
  ];
}
