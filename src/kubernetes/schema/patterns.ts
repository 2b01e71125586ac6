import type { RE2JS } from 're2js';

const compiled = new Map<string, RE2JS | undefined>();

/** By Go's engine, whose syntax JavaScript's lacks, and which no CRD can make run for ever. */
export function matchesPattern(text: string, pattern: string): boolean {
  if (!compiled.has(pattern)) compiled.set(pattern, compile(pattern));
  return compiled.get(pattern)?.matcher(text).find() ?? true;
}

function compile(pattern: string): RE2JS | undefined {
  // Loaded late, as most runs meet no pattern.
  const library = require('re2js') as typeof import('re2js');
  try {
    return library.RE2JS.compile(pattern);
  } catch {
    // The fault is the CRD's, and not its object's.
    return undefined;
  }
}
