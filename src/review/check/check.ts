import { join } from 'node:path';
import { isDist, readPlan } from '../../dist/plan';
import type { Mirrors } from '../../upstream/source';
import { UserError } from '../../util/errors';
import { type Input, installationsAt, type ParsedFiles, readInput } from '../input';
import { counted } from '../../util/wording';
import { displayKey } from '../../kubernetes/identity';
import type { CheckedSet, ClusterAnswers } from '../../rules/shared/checked-set';
import { describeFindings, type Finding, runRules } from '../../rules/shared/findings';
import { setFromInput } from './from-input';

export interface CheckReport {
  readonly objects: number;
  readonly errors: number;
  readonly warnings: number;
  readonly findings: readonly Finding[];
  readonly waived: readonly Finding[];
  /** After a dry run, the custom resources that it could not judge. */
  readonly unasked?: readonly string[];
}

/** Puts a set to a cluster. */
export type DryRun = (set: CheckedSet) => Promise<ClusterAnswers>;

export interface CheckOptions {
  readonly dryRun?: DryRun;
  /** Plain manifests will be applied server-side. */
  readonly serverSide?: boolean;
}

/** `path` or the installations in its sub-folders, and each cluster of a fleet that has settings of its own. */
function partsOf(path: string): string[] {
  const installations = installationsAt(path);
  return (installations.length > 0 ? installations : [path]).flatMap((each) => {
    const clusters = isDist(each) ? (readPlan(each).fleet?.clusters ?? []) : [];
    return [each, ...clusters.flatMap(({ folder }) => (folder ? join(each, folder) : []))];
  });
}

/** Checks what `readInput` reads, one installation at a time. */
export async function check(
  path: string,
  mirrors: Mirrors = {},
  { dryRun, serverSide }: CheckOptions = {},
): Promise<CheckReport> {
  const [installation] = installationsAt(path);
  if (dryRun && installation)
    throw new UserError(`${path} holds several installations. For --context, name one, such as ${installation}.`);
  let unasked: string[] | undefined;
  let all: Finding[] = [];
  let objects = 0;
  const parsed: ParsedFiles = new Map();
  for (const part of partsOf(path)) {
    const input = await readInput(part, mirrors, parsed);
    const locate = (finding: Finding): Finding =>
      part === path || part === finding.origin ? finding : { ...finding, origin: `${part}: ${finding.origin}` };
    const set = setOf(input, serverSide ? ['ServerSideApply=true'] : []);
    // The other parts of a fleet are for other clusters.
    const cluster = part === path ? await dryRun?.(set) : undefined;
    unasked ??= cluster?.unasked.map(({ key }) => displayKey(key));
    all = all.concat(runRules({ ...set, cluster }).map(locate));
    objects += input.objects.length;
  }
  const findings = all.filter(({ waiver }) => !waiver);
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const waived = all.filter(({ waiver }) => waiver);
  return { objects, errors, warnings: findings.length - errors, findings, waived, unasked };
}

function setOf(input: Input, syncOptions: readonly string[]): CheckedSet {
  if (input.plan && syncOptions.length > 0)
    throw new UserError(
      `${input.path} says itself how it is applied. Leave out --server-side, which is for plain manifests.`,
    );
  if (input.plan || input.objects.length > 0) return setFromInput(input, syncOptions);
  throw new UserError(
    `There is no Kubernetes object in "${input.path}". For a kustomization or a chart, pipe what it builds to "check -".`,
  );
}

export function describeReport({ objects, errors, warnings, findings, waived, unasked }: CheckReport): string {
  const verdict = findings.length > 0 ? `${counted(errors, 'error')}, ${counted(warnings, 'warning')}` : 'no findings';
  const summary = `${counted(objects, 'object')} checked: ${verdict}${waived.length > 0 ? `, ${waived.length} waived` : ''}.\n`;
  const rest = unasked?.length
    ? `The dry run left out ${counted(unasked.length, 'custom resource')}, as the cluster does not have their CRDs in this form yet.\n`
    : '';
  return `${findings.length > 0 ? `${describeFindings(findings)}\n` : ''}${rest}${summary}`;
}
