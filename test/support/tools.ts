import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cachePath } from './cache';

const PACKAGES = [
  'kubernetes-server=1.34.3',
  'kubernetes-client=1.34.3',
  'kustomize=5.8.1',
  'kubernetes-helm=3',
  'etcd',
  'redis-server',
  'openssl',
  'oauth2-proxy=7.15.1',
  'actionlint=1.7.12',
];

/** The least version that the product accepts, and a recent one. */
export const ARGOCD_VERSIONS = ['3.3.2', '3.4.3'] as const;

// Conda prefixes cannot be moved into place, so parallel workers take turns and a marker tells a finished install.
const INSTALL = `prefix=$1; shift
[ -e "$prefix/.complete" ] && exit 0
rm -rf "$prefix"
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" &&
  touch "$prefix/.complete"`;

/** The folder of the pinned programs, installed on first use. */
export function toolsDir(packages: readonly string[] = PACKAGES): string {
  const prefix = cachePath(`tools-${createHash('sha256').update(packages.join()).digest('hex').slice(0, 8)}`);
  if (!existsSync(join(prefix, '.complete'))) install(prefix, packages);
  return join(prefix, 'bin');
}

/** The absolute path of a pinned program, such as `kustomize`. */
export function toolPath(name: string): string {
  const path = join(toolsDir(), name);
  if (!existsSync(path)) throw new Error(`No test tool is called ${name}. Installed: ${PACKAGES.join(', ')}.`);
  return path;
}

export const argoCdPath = (version: string) => join(toolsDir([`argocd-cli=${version}`]), 'argocd');

const mysql = (version: string) => [`mysql-server=${version}`, `mysql-client=${version}`];

/** By the image of each bundled server, the nearest that conda-forge has. Only the long tests need them. */
export const SERVER_PACKAGES: Record<string, readonly string[]> = {
  'mysql:8.0': mysql('8.0'),
  'mysql:8.3': mysql('8.3'),
  'mysql:8.4': mysql('8.4'),
  'postgres:17': ['postgresql=17'],
  'seaweedfs:4.00': ['seaweedfs=4.09'],
  'seaweedfs:4.34': ['seaweedfs=4.18'],
};

export function serverToolsDir(image: string): string {
  const found = Object.entries(SERVER_PACKAGES).find(([name]) => image.split('/').at(-1)!.startsWith(name));
  if (!found) throw new Error(`No package stands in for ${image}. Add one to SERVER_PACKAGES.`);
  return toolsDir(found[1]);
}

/** This process's environment, with the pinned programs first on PATH. */
export function toolsEnv(): NodeJS.ProcessEnv {
  return { ...process.env, PATH: `${toolsDir()}${delimiter}${process.env.PATH ?? ''}` };
}

function install(prefix: string, packages: readonly string[]): void {
  if (spawnSync('micromamba', ['--version'], { env: process.env }).error) {
    throw new Error(
      `These tests need micromamba on PATH, to install ${packages.join(', ')} from conda-forge. ` +
        'Install micromamba and run them again.',
    );
  }
  process.stderr.write(`Installing the test tools into ${prefix}\n`);
  const result = spawnSync('flock', [`${prefix}.lock`, 'sh', '-c', INSTALL, 'sh', prefix, ...packages], {
    encoding: 'utf8',
    env: process.env,
  });
  if (result.status !== 0) {
    throw new Error(`Could not install the test tools: ${result.error?.message ?? result.stdout + result.stderr}`);
  }
}
