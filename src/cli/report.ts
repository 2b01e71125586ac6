import { Option } from 'commander';
import { withBareIntegers } from '../kubernetes/long-integers';

export const EXIT = { fine: 0, findings: 1, couldNotRun: 2 } as const;

export interface FormatOptions {
  readonly format: string;
}

export function formatOption(...more: string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(['text', 'json', ...more]).default('text');
}

/** Prints a result on stdout, as JSON or as the text that `describe` makes. */
export function report<T>({ format }: FormatOptions, result: T, describe: (result: T) => string): void {
  const text = format === 'json' ? `${JSON.stringify(result, null, 2)}\n` : describe(result);
  process.stdout.write(withBareIntegers(text));
}
