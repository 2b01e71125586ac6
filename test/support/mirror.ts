import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cachedDir } from './cache';
import { git } from './git';

/** The releases that the test data holds. */
export const RELEASES = ['26.03', 'v1.11.0'] as const;

// A fixed date gives the mirror the same commit on every machine.
const FIXED_DATE = { GIT_AUTHOR_DATE: '2026-01-01T00:00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00:00Z' };

/** A local Git mirror of a Kubeflow release, in the form that KUBEFLOW_UPSTREAM takes. */
export function mirror(release: string): string {
  return `${pathToFileURL(mirrorDir(release)).href}#${release}`;
}

/** The working tree of that mirror. Treat it as read-only: all tests share it. */
export function mirrorDir(release: string): string {
  return unpacked(`kubeflow-${release}`, (dir) => {
    git(dir, ['init', '--quiet', '--initial-branch=main']);
    git(dir, ['add', '--all', '--force']);
    git(dir, ['commit', '--quiet', '--message', `Kubeflow ${release}`], FIXED_DATE);
    git(dir, ['tag', release]);
    git(dir, ['gc', '--quiet']);
  });
}

/** The folder with Argo CD's `application-crd.yaml`, `applicationset-crd.yaml` and `appproject-crd.yaml`. */
export function argoCrdsDir(version: string): string {
  return unpacked(`argo-cd-${version}-crds`);
}

function unpacked(name: string, finish?: (dir: string) => void): string {
  const folder = resolve(process.env.KUBEFLOW_TEST_DATA || join(__dirname, '../../../shared/upstream'));
  const archive = join(folder, `${name}.tar.gz`);
  if (!existsSync(archive)) {
    throw new Error(`These tests need ${archive}. Set KUBEFLOW_TEST_DATA to the folder that holds ${name}.tar.gz.`);
  }
  const digest = createHash('sha256').update(readFileSync(archive)).digest('hex').slice(0, 8);
  return cachedDir(`${name}-${digest}`, (dir) => {
    execFileSync('tar', ['-xzf', archive, '-C', dir, '--strip-components=1', '--no-same-owner']);
    finish?.(dir);
  });
}
