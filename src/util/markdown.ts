/** Text that Markdown shows as it is, also in a table cell. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~$@#:]/g, (character) => `&#${character.charCodeAt(0)};`).replace(/\s/g, ' ');
}

/** A block that no line of its own can close. */
export function codeBlock(language: string, lines: readonly string[]): string {
  const text = lines.join('\n');
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}\n`;
}

/** The first row is the header. Cells must be Markdown already. */
export function markdownTable([header = [], ...rows]: readonly (readonly (string | number)[])[]): string {
  const rule = header.map((_, column) => (typeof rows[0]?.[column] === 'number' ? '---:' : '---'));
  return [header, rule, ...rows].map((row) => `| ${row.join(' | ')} |\n`).join('');
}
