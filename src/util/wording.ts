/** `1 object`, `2 objects`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b and 3 more`. */
export function someOf(items: readonly string[], most: number): string {
  const rest = items.length - most;
  return items.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** Breaks text at spaces. Lines after the first are indented as wide as `lead`. */
export function wrap(lead: string, text: string, width = 120): string[] {
  const room = Math.max(20, width - lead.length);
  const lines = text.match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, 'gs')) ?? [''];
  return lines.map((line, index) => (index === 0 ? lead : ' '.repeat(lead.length)) + line);
}
