import { listAt, textAt } from '../../kubernetes/manifest';
import { messageOf, UserError } from '../../util/errors';
import { readText } from '../../util/read-text';
import type { Diff } from './model';

const identify = (installation: unknown, danger: unknown): string =>
  JSON.stringify([
    textAt(installation, 'folder'),
    ...['id', 'object', 'change', 'effect'].map((field) => textAt(danger, field)),
  ]);

/** The diff without the dangers of an earlier report in JSON. */
export function withoutAccepted(diff: Diff, file: string): Diff {
  const accepted = new Set(
    readInstallations(file).flatMap((each) => listAt(each, 'dangers').map((danger) => identify(each, danger))),
  );
  const installations = diff.installations.map((each) => {
    const dangers = each.dangers.filter((danger) => !accepted.has(identify(each, danger)));
    return { ...each, dangers, accepted: each.dangers.length - dangers.length };
  });
  return { ...diff, installations };
}

function readInstallations(file: string): unknown[] {
  const refusal = (cause: string): UserError =>
    new UserError(`Cannot take accepted dangers from ${file}: ${cause}. Name what "diff --format json" printed.`);
  let report: { readonly installations?: unknown } | null;
  try {
    report = JSON.parse(readText(file)) as typeof report;
  } catch (error) {
    throw refusal(error instanceof SyntaxError ? 'it is not JSON' : messageOf(error));
  }
  if (Array.isArray(report?.installations)) return report.installations;
  throw refusal('it lists no installations');
}
