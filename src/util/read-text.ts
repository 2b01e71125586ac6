import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { UserError } from './errors';

/** UTF-8, without its byte order mark. `origin` names the bytes in the error. */
export function decodeText(bytes: Buffer, origin: string): string {
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes);
  throw new UserError(
    `${origin} is not UTF-8. It may be UTF-16, as Windows PowerShell writes it, or Windows-1252. Save it as UTF-8.`,
  );
}

export function readText(file: string): string {
  return decodeText(readFileSync(file), file);
}
