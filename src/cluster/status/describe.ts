import { formatTable } from '../../util/text';
import type { UndeclaredAccess } from './access';
import type { Status } from './index';

export function describeStatus({ context, ready, applications, obstacles, undeclaredAccess, notes }: Status): string {
  const table = formatTable([
    ['WAVE', 'APPLICATION', 'SYNC', 'HEALTH'],
    ...applications.map(({ wave, name, sync, health }) => [String(wave ?? '').padStart(4), name, sync, health]),
  ]);
  const blocks = obstacles.map(({ application, wave, object, why, next }) => {
    const place = `${application}${wave === undefined ? '' : `, wave ${wave},`} is waiting${object ? ` on ${object}` : ''}`;
    return `\n${place}\n  why:  ${why}\n  next: ${next}\n`;
  });
  return `Context: ${context}\n\n${table}${blocks.join('')}${describeAccess(undeclaredAccess)}${notes.map((note) => `\n${note}\n`).join('')}${ready ? '\nEverything is Synced and Healthy.\n' : ''}`;
}

function describeAccess(access: readonly UndeclaredAccess[]): string {
  if (access.length === 0) return '';
  // Any member of a profile can choose these names, and must not get to steer the terminal.
  const rows = access.map(({ profile, who, role, object }) =>
    [profile, who, role, object].map((text) => text.replace(/\p{Cc}/gu, '?')),
  );
  const table = formatTable([['PROFILE', 'WHO', 'ROLE', 'THROUGH'], ...rows]);
  return `\nAccess that Git does not know. Declare it under "contributors", or delete the object:\n${table}`;
}
