import { join } from 'node:path';
import { isDist, readPlan } from '../../dist/plan';
import type { Mirrors } from '../../upstream/source';
import { UserError } from '../../util/errors';
import { type Input, installationsAt, type ParsedFiles, readInput } from '../input';
import { counted } from '../../util/wording';
import { describeFindings, type Finding, runRules } from '../../rules/shared/findings';
import { setFromInput } from './from-input';

export interface CheckReport {
  readonly objects: number;
  readonly errors: number;
  readonly warnings: number;
  readonly findings: readonly Finding[];
  readonly waived: readonly Finding[];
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
export async function check(path: string, mirrors: Mirrors = {}): Promise<CheckReport> {
  let all: Finding[] = [];
  let objects = 0;
  const parsed: ParsedFiles = new Map();
  for (const part of partsOf(path)) {
    const input = await readInput(part, mirrors, parsed);
    const locate = (finding: Finding): Finding =>
      part === path || part === finding.origin ? finding : { ...finding, origin: `${part}: ${finding.origin}` };
    all = all.concat(checkInput(input).map(locate));
    objects += input.objects.length;
  }
  const findings = all.filter(({ waiver }) => !waiver);
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  return { objects, errors, warnings: findings.length - errors, findings, waived: all.filter(({ waiver }) => waiver) };
}

function checkInput(input: Input): Finding[] {
  if (input.plan || input.objects.length > 0) return runRules(setFromInput(input));
  throw new UserError(
    `There is no Kubernetes object in "${input.path}". For a kustomization or a chart, pipe what it builds to "check -".`,
  );
}

export function describeReport({ objects, errors, warnings, findings, waived }: CheckReport): string {
  const verdict = findings.length > 0 ? `${counted(errors, 'error')}, ${counted(warnings, 'warning')}` : 'no findings';
  const summary = `${counted(objects, 'object')} checked: ${verdict}${waived.length > 0 ? `, ${waived.length} waived` : ''}.\n`;
  return findings.length > 0 ? `${describeFindings(findings)}\n${summary}` : summary;
}
