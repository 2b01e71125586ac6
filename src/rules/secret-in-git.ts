import { sortedUnique } from '../util/collections';
import type { Target } from './shared/checked-set';
import type { Problem, Rule } from './shared/rule';
import { type SecretValue, secretValuesIn, secretValuesOf } from './shared/secret-values';
import { isPublic, MOVE_OUT_OF_GIT } from './public-credential';

const IN_A_POD = 'Read it with valueFrom.secretKeyRef, or mount the Secret.';
const IN_A_CHART = "Name that Secret in the chart's values; most charts call the value existingSecret.";
const REFERENCES: ReadonlyMap<string, string> = new Map([
  ['Secret', ''],
  ['Application', IN_A_CHART],
  ['PodDefault', "In podDefaults, write env: { NAME: { name: 'SECRET', key: 'KEY' } }."],
]);

export const secretInGit: Rule = {
  atSynthesis: true,
  consequence: 'Everyone who can read the repository, or its history, has this value.',
  find: ({ objects, applications }) => [
    ...objects.flatMap((target) =>
      problemOf(
        target,
        target.facts.kind,
        secretValuesOf(target).filter((secret) => secret.value !== '' && !isPublic(target, secret)),
      ),
    ),
    ...applications.flatMap((target) => problemOf(target, 'Application', secretValuesIn(target.spec))),
  ],
};

function problemOf(target: Target, kind: string, held: readonly SecretValue[]): Problem[] {
  if (held.length === 0) return [];
  const cause = `it holds the value of ${sortedUnique(held.map(({ name }) => name)).join(', ')}`;
  return [{ target, cause, fix: `${MOVE_OUT_OF_GIT} ${REFERENCES.get(kind) ?? IN_A_POD}`.trim() }];
}
