import { z } from 'zod';
import { didYouMean } from '../util/errors';

const SWITCH = ['true', 'false'];

/** The options that Argo CD reads on one object, with their values. It ignores anything else without a word. */
const KNOWN: ReadonlyMap<string, readonly string[]> = new Map([
  ['Prune', [...SWITCH, 'confirm']],
  ['Delete', [...SWITCH, 'confirm']],
  ...[
    'ClientSideApplyMigration',
    'Force',
    'PruneLast',
    'Replace',
    'ServerSideApply',
    'SkipDryRunOnMissingResource',
    'Validate',
  ].map((name) => [name, SWITCH] as const),
]);

function problemWith(option: string): string | undefined {
  const [, name, value] = /^\s*(\w+)=(\w+)\s*$/.exec(option) ?? [];
  if (!name || !value) return 'use Name=value, such as Replace=true';
  const values = KNOWN.get(name);
  if (values) return values.includes(value) ? undefined : `${name} takes ${values.join(', ')}`;
  const advice = didYouMean(name, KNOWN.keys()) || ' For one of a newer Argo CD, use annotate().';
  return `Argo CD has no option ${name}.${advice}`;
}

export const syncOptionsSchema = z.array(
  z.string().superRefine((options, context) => {
    for (const message of options.split(',').flatMap((option) => problemWith(option) ?? []))
      context.addIssue({ code: 'custom', message });
  }),
);
