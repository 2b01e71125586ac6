import { spawnSync } from 'node:child_process';
import { codeOf, UserError } from '../../util/errors';

/** A program's output, or undefined if it is not on PATH. It blocks, as a construct cannot wait for a promise. */
export function runTool(program: string, args: readonly string[], subject: string, input?: string): string | undefined {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    input,
    env: process.env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (codeOf(error) === 'ENOENT') return undefined;
  if (status === 0) return stdout;
  throw new UserError(`${program} could not build ${subject}:\n${stderr?.trim() || error?.message}`);
}
