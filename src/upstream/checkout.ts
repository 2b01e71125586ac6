import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { cacheDir } from '../util/cache-dir';
import { withDraft } from '../util/drafts';
import { codeOf, messageOf, UserError } from '../util/errors';
import { showProgress } from '../util/progress';
import { run } from '../util/run';
import { digest } from '../util/text';
import { foldersBehind, KUSTOMIZATION_NAMES } from './inputs';
import { type GitSource, isCommitId } from './source';

// Inside a Git hook these point at the user's own repository.
const GIT_ENV = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined, GIT_TERMINAL_PROMPT: '0' };

// The user's own settings must neither change the files nor hide a change to them.
const GIT_SETTINGS = [
  'core.autocrlf=false',
  'core.eol=lf',
  `core.hooksPath=${devNull}`,
  'status.showUntrackedFiles=normal',
  // Git would wait for ever on a server that has stopped answering.
  'http.lowSpeedLimit=1',
  'http.lowSpeedTime=60',
].flatMap((setting) => ['-c', setting]);

async function git(args: readonly string[], cwd?: string): Promise<string> {
  return (await run('git', [...GIT_SETTINGS, ...args], { cwd, env: GIT_ENV })).trim();
}

function unreachable({ url, ref, sparse }: GitSource, error: unknown): Error {
  if (codeOf(error) === 'ENOENT') return new UserError('git is not on PATH. Install Git, which fetches upstream.');
  if (/No space left|Out of diskspace|quota exceeded/i.test(messageOf(error)))
    return Object.assign(error as Error, { code: 'ENOSPC' });
  return new UserError(
    `Cannot fetch ${ref} from ${url}:\n${messageOf(error)}\n` +
      'Check the address, the network and that it holds this revision, or set ' +
      `${sparse ? 'KUBEFLOW_UPSTREAM_PIPELINES, or its like for another component,' : 'KUBEFLOW_UPSTREAM'} to a mirror (git-url#ref).`,
  );
}

/** The commit that a source stands for now. A commit id needs no network. */
export async function resolveCommit(source: GitSource): Promise<string> {
  const { url, ref } = source;
  if (isCommitId(ref)) return ref;
  const names = [`refs/tags/${ref}^{}`, `refs/tags/${ref}`, `refs/heads/${ref}`, ref];
  const listing = await git(['ls-remote', '--', url, ...names]).catch((error: unknown) => {
    throw unreachable(source, error);
  });
  const commits = new Map(listing.split('\n').map((line) => line.split('\t').reverse() as [string, string]));
  const commit = names.map((name) => commits.get(name)).find(Boolean);
  if (commit) return commit;
  throw new UserError(`${url} has no tag or branch called ${ref}. Name one that it has, or a full commit id.`);
}

/**
 * A folder that holds exactly `commit`, or as much of it as kustomize needs for `only`. It is fetched once, and again
 * if someone damaged it.
 */
export async function checkout(source: GitSource, commit: string, only?: readonly string[]): Promise<string> {
  const folder = cacheDir('upstream', only ? `${commit}-${digest(only.join(), 8)}` : commit);
  if (await isIntact(folder, commit)) return folder;

  showProgress(`Fetching ${source.url}`);
  await withDraft(cacheDir('upstream', 'draft-'), async (draft) => {
    const fetched = join(draft, 'new');
    await mkdir(fetched);
    await fetchInto(fetched, source, commit, only);
    await rename(fetched, folder).catch(async () => {
      // Another process may have finished first, and be reading it.
      if (await isIntact(folder, commit)) return;
      await rename(folder, join(draft, 'damaged'));
      await rename(fetched, folder);
    });
  }).finally(() => showProgress(''));
  return folder;
}

async function fetchInto(folder: string, source: GitSource, commit: string, only?: readonly string[]): Promise<void> {
  const fetch = (...args: string[]): Promise<string> =>
    git(args, folder).catch((error: unknown) => {
      throw unreachable(source, error);
    });
  const narrowTo = (patterns: readonly string[]): Promise<string> =>
    fetch('sparse-checkout', 'set', '--no-cone', ...patterns);
  await fetch('init', '--quiet');
  await fetch('remote', 'add', '--', 'origin', source.url);
  await fetch('fetch', '--quiet', '--depth=1', ...(only ? ['--filter=blob:none'] : []), '--', 'origin', source.ref);
  // The kustomizations come first, as they tell which other folders are needed.
  if (only) await narrowTo(KUSTOMIZATION_NAMES);
  await fetch('checkout', '--quiet', '--detach', 'FETCH_HEAD');
  if (only) await narrowTo(foldersBehind(folder, only).map((path) => `/${path}/`));
  const found = await git(['rev-parse', 'HEAD'], folder);
  if (found !== commit) {
    throw new UserError(
      `${source.url} gave commit ${found} for ${source.ref}, not ${commit}. Check the mirror and try again.`,
    );
  }
}

async function isIntact(folder: string, commit: string): Promise<boolean> {
  if (!existsSync(join(folder, '.git'))) return false;
  const args = ['--git-dir=.git', '--no-optional-locks', 'status', '--porcelain=v2', '--branch', '--ignored'];
  const status = await git(args, folder).catch(() => '');
  return status.startsWith(`# branch.oid ${commit}`) && status.split('\n').every((line) => line.startsWith('#'));
}
