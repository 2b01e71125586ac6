import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DEFAULT_RELEASE, RELEASES as TABLES } from '../../src/upstream/releases';
import { cachedDir } from './cache';
import { git } from './git';

/** Every built-in release, the default first. The test data holds each. */
export const RELEASES = TABLES.map(({ name }) => name);
export { DEFAULT_RELEASE };

const PIPELINES = '2.17.0';

// A fixed date gives the mirror the same commit on every machine.
const FIXED_DATE = { GIT_AUTHOR_DATE: '2026-01-01T00:00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00:00Z' };

/** A local Git mirror of a Kubeflow release, in the form that KUBEFLOW_UPSTREAM takes. */
export function mirror(release = DEFAULT_RELEASE): string {
  return `${pathToFileURL(mirrorDir(release)).href}#${release}`;
}

/** Likewise for Pipelines' own repository. */
export const pipelinesMirror = () => `${pathToFileURL(pipelinesDir()).href}#${PIPELINES}`;

/** The props, and the commands' options, that point a release at the local mirrors. */
export function mirrors(release = DEFAULT_RELEASE) {
  return { upstream: mirror(release), componentUpstreams: { pipelines: pipelinesMirror() } };
}

/** The same as variables. */
export function mirrorEnv(release = DEFAULT_RELEASE) {
  return { KUBEFLOW_UPSTREAM: mirror(release), KUBEFLOW_UPSTREAM_PIPELINES: pipelinesMirror() };
}

/** The working tree of a mirror. Treat it as read-only: all tests share it. */
export const mirrorDir = (release = DEFAULT_RELEASE) => repository('kubeflow', release);
export const pipelinesDir = () => repository('pipelines', PIPELINES);

function repository(name: string, tag: string): string {
  return unpacked(`${name}-${tag}`, (dir) => {
    git(dir, ['init', '--quiet', '--initial-branch=main']);
    git(dir, ['add', '--all', '--force']);
    git(dir, ['commit', '--quiet', '--message', `Kubeflow ${tag}`], FIXED_DATE);
    git(dir, ['tag', tag]);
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
