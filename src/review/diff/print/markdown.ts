import { codeBlock, escapeMarkdown } from '../../../util/markdown';
import { counted } from '../../../util/wording';
import type { Diff } from '../model';
import { absenceNotes, headline } from './alerts';
import { clip, type Section } from './section';
import { sectionsOf } from './sections';

/** GitHub takes 65,536 characters in a comment. Bytes are never fewer, and a workflow may add a line of its own. */
const MOST_BYTES = 65_000;
const ROOM_FOR_NOTICE = 200;
const LONGEST_LINE = 600;
const [OPEN, CLOSE] = ['<details><summary>Every change</summary>\n\n', '</details>\n\n'];

/** Spends a number of bytes, and counts the lines for which none were left. */
class Budget {
  omitted = 0;
  private left = MOST_BYTES - ROOM_FOR_NOTICE;

  take(text: string): string {
    const bytes = Buffer.byteLength(text);
    if (bytes > this.left) return '';
    this.left -= bytes;
    return text;
  }

  /** As many of the first lines as fit. */
  section({ title, lines }: Section): string {
    const format = (count: number): string =>
      `**${escapeMarkdown(title)}**\n\n${codeBlock(
        'diff',
        lines.slice(0, count).map((line) => clip(line, LONGEST_LINE)),
      )}\n`;
    let [fits, tooMany] = [0, Math.min(lines.length, this.left) + 1];
    while (tooMany - fits > 1) {
      const middle = Math.floor((fits + tooMany) / 2);
      if (Buffer.byteLength(format(middle)) <= this.left) fits = middle;
      else tooMany = middle;
    }
    this.omitted += lines.length - fits;
    return fits > 0 ? this.take(format(fits)) : '';
  }
}

/** Fits in a comment on GitHub. Room goes to headlines first, then to dangers, summaries and details. */
export function toMarkdown(diff: Diff): string {
  const { installations } = diff;
  if (installations.length === 0) return '### No changes\n';
  const budget = new Budget();
  const notes = absenceNotes(diff).map((note) => budget.take(`${escapeMarkdown(note)}\n\n`));
  const parts = installations.map((installation) => ({
    ...sectionsOf(installation),
    text: budget.take(`### ${escapeMarkdown(headline(installation))}\n\n`),
  }));
  const fill = (sections: readonly Section[]): string => sections.map((section) => budget.section(section)).join('');
  for (const part of parts) part.text += fill(part.shown.slice(0, 1));
  for (const part of parts) part.text += fill(part.shown.slice(1));
  for (const part of parts) {
    if (!part.all) continue;
    const framed = budget.take(OPEN + CLOSE);
    if (framed) part.text += OPEN + fill(part.all) + CLOSE;
    else budget.omitted += part.all.reduce((sum, { lines }) => sum + lines.length, 0);
  }
  const notice = `${counted(budget.omitted, 'more line')} did not fit. \`cdk8s-kubeflow diff --all\` prints them.\n`;
  return [...notes, ...parts.map(({ text }) => text)].join('') + (budget.omitted > 0 ? notice : '');
}
