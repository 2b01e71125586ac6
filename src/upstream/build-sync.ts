import { execFileSync } from 'node:child_process';
import { extname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { UserError } from '../util/errors';
import type { BuildJob } from './build';

export type BuildReply = { readonly outputs: string[] } | { readonly error: string };

/** `buildAll` for cdk8s, whose synthesis cannot wait for a promise. A child process runs the builds in parallel. */
export function buildAllSync(jobs: readonly BuildJob[]): string[] {
  if (jobs.length === 0) return [];
  const worker = join(__dirname, `build-worker${extname(__filename)}`);
  const loader = worker.endsWith('.ts') ? ['--require', require.resolve('tsx/cjs')] : [];
  const output = execFileSync(process.execPath, [...loader, worker], {
    input: serialize(jobs),
    stdio: ['pipe', 'pipe', 'inherit'],
    env: process.env,
    maxBuffer: Infinity,
  });
  const reply = deserialize(output) as BuildReply;
  if ('error' in reply) throw new UserError(reply.error);
  return reply.outputs;
}
