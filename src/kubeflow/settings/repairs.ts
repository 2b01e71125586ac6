import { z } from 'zod';
import type { Release } from '../../upstream/release';
import { RELEASES } from '../../upstream/releases';
import type { Repair } from '../../upstream/repairs/repair';
import type { Setting } from '../setting';

export type RepairsProps = Readonly<Record<string, boolean>>;

// The id of another release's repair is no mistake, so that one program can serve several.
const ids = RELEASES.flatMap((table) => table.repairs.map(({ id }) => id));
const schema = z.strictObject(Object.fromEntries(ids.map((id) => [id, z.boolean().optional()]))).prefault({});

type Choices = z.output<typeof schema>;

const fitting = (release: Release): Repair[] =>
  release.table.repairs.filter(({ components }) => components.some((name) => release.has(name)));

export function unrepairedBy(choices: Choices, release: Release): string[] {
  return fitting(release)
    .map(({ id }) => id)
    .filter((id) => choices[id] === false);
}

export const repairs: Setting<RepairsProps, typeof schema> = {
  schema,
  changes: (choices, release) =>
    fitting(release)
      .filter(({ id }) => choices[id] !== false)
      .flatMap((repair) => [...repair.edits(release)].map((edit) => ({ ...edit, origin: `repair ${repair.id}` }))),
};
