import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import npa from 'npm-package-arg';
import { cacheDir } from '../util/cache-dir';
import { withDraft } from '../util/drafts';
import { messageOf, UserError } from '../util/errors';
import { hasCredentials } from '../util/git-url';
import { readText } from '../util/read-text';
import { run } from '../util/run';
import type { PackageJson } from './project-files';

export interface Dependency {
  /** As package.json takes it. */
  readonly spec: string;
  /** A tarball for the project to hold, since its CI cannot reach a file on this machine. */
  readonly tarball?: Buffer;
}

export const VENDORED = 'vendor/cdk8s-kubeflow.tgz';

/** How a new project gets the package that is in `packageRoot`: the way it came there. */
export async function dependencyOn(packageRoot: string): Promise<Dependency> {
  const [owner, inside] = packageRoot.split(`${sep}node_modules${sep}`) as [string, string?];
  if (inside === undefined) return vendored(await pack(packageRoot, __filename.endsWith('.js')));

  const file = join(owner, 'package.json');
  const { dependencies, devDependencies } = existsSync(file) ? readPackageJson(file) : ({} as PackageJson);
  const spec = dependencies?.['cdk8s-kubeflow'] ?? devDependencies?.['cdk8s-kubeflow'];
  if (spec) return dependencyFrom(spec, owner);
  throw new UserError(
    `Cannot find what ${packageRoot} was installed from. Name it with --package, as "npm install" would take it.`,
  );
}

/** What `spec` means to "npm install" in the folder `base`. */
export async function dependencyFrom(spec: string, base: string): Promise<Dependency> {
  if (hasCredentials(spec.replace(/^git\+/, ''))) {
    throw new UserError(
      'The address of cdk8s-kubeflow holds credentials, which would be written to Git. Name it with --package, without them.',
    );
  }
  const path = localPath(spec, base);
  if (path === undefined) return { spec };
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats)
    throw new UserError(`The package ${path} does not exist. Name it with --package, as "npm install" would take it.`);
  return vendored(stats.isFile() ? readFileSync(path) : await pack(path, false));
}

function localPath(spec: string, base: string): string | undefined {
  try {
    const { type, fetchSpec } = npa.resolve('cdk8s-kubeflow', spec, resolve(base));
    return type === 'file' || type === 'directory' ? fetchSpec! : undefined;
  } catch (error) {
    throw new UserError(
      `npm cannot install cdk8s-kubeflow from there: ${messageOf(error)}\n` +
        'Name it with --package: a version, a path or a URL.',
    );
  }
}

export function readPackageJson(file: string): PackageJson {
  const text = readText(file);
  try {
    return { ...(JSON.parse(text) as PackageJson) };
  } catch (error) {
    throw new UserError(`${file} is not JSON: ${messageOf(error)}. Mend it, and run this again.`);
  }
}

const vendored = (tarball: Buffer): Dependency => ({ spec: `file:${VENDORED}`, tarball });

/** A link to a checkout would load a second copy of cdk8s from there. */
function pack(checkout: string, alreadyBuilt: boolean): Promise<Buffer> {
  return withDraft(cacheDir('work', 'pack-'), async (draft) => {
    await run('npm', ['pack', `--ignore-scripts=${alreadyBuilt}`, '--pack-destination', draft], { cwd: checkout });
    return readFileSync(join(draft, readdirSync(draft)[0]!));
  });
}
