import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/scripts';

const COMMIT = '63eddcfb71b64d73233e8b3d2cb8bfcfe6ed1387';

/** Puts version 0.2.0 of this package into an empty folder, from Git's history. It runs on today's dependencies. */
export function unpackFormerVersion(dir: string): string {
  const archive = join(dir, 'source.tar');
  try {
    execFileSync('git', ['archive', `--output=${archive}`, COMMIT], { cwd: ROOT, stdio: 'pipe' });
  } catch (cause) {
    throw new Error(
      `This test needs commit ${COMMIT} (version 0.2.0) in the checkout's history. ` +
        'In a shallow clone, run "git fetch --unshallow".',
      { cause },
    );
  }
  execFileSync('tar', ['-xf', archive, '-C', dir]);
  symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'));
  return dir;
}
