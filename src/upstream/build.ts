import { rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import * as cacache from 'cacache';
import pLimit from 'p-limit';
import { cacheDir } from '../util/cache-dir';
import { codeOf, messageOf, UserError } from '../util/errors';
import { showProgress } from '../util/progress';
import { digest } from '../util/text';
import { buildFiles, buildOverlay } from './build-overlay';
import { checkout, resolveCommit } from './checkout';
import { findKustomize, type Kustomization, leastVersionFor } from './kustomize';
import type { GitSource } from './source';

export type BuildJob = {
  readonly name: string;
  /** Its `resources` and `components` are paths inside the source, or among the files. */
  readonly kustomization: Kustomization;
  /** Roughly how much it builds. Heavy jobs start first, so that all finish together. */
  readonly weight?: number;
} & (
  | { readonly source: GitSource; readonly files?: never }
  | { readonly files: readonly (readonly [path: string, text: string])[]; readonly source?: never }
);

// Each build may take 250 MB.
const MOST_AT_ONCE = 3;

/** Raise it when the same overlay comes to give other text. */
const CACHE_FORMAT = 2;

/** What each job builds to, as kustomize prints it. Results are cached by commit, overlay and kustomize version. */
export async function buildAll(jobs: readonly BuildJob[]): Promise<string[]> {
  if (jobs.length === 0) return [];
  const leastVersion = leastVersionFor(jobs.map(({ kustomization }) => kustomization));
  const addressOf = ({ url, ref }: GitSource): string => `${url}#${ref}`;
  const sources = jobs.flatMap(({ source }) => source ?? []);
  const resolving = [...Map.groupBy(sources, addressOf)].map(
    async ([address, [source]]) => [address, await resolveCommit(source!)] as const,
  );
  const [kustomize, ...resolved] = await Promise.all([findKustomize(leastVersion), ...resolving]);
  const commits = new Map(resolved);
  const store = cacheDir('builds');
  const limit = pLimit(Math.min(MOST_AT_ONCE, availableParallelism()));
  const checkouts = new Map<string, Promise<string>>();
  let done = 0;

  const fetched = (source: GitSource, { resources }: Kustomization): Promise<string> => {
    const commit = commits.get(addressOf(source))!;
    const folders = source.sparse && resources;
    return checkouts.getOrInsertComputed(`${commit} ${folders}`, () => checkout(source, commit, folders));
  };
  const build = async ({ name, source, files, kustomization }: BuildJob): Promise<string> => {
    const input = source ? commits.get(addressOf(source)) : files;
    const key = digest(JSON.stringify([CACHE_FORMAT, kustomize.version, input, kustomization]));
    const known = await readCache(store, key);
    if (known !== undefined) return known;
    const root = source && (await fetched(source, kustomization));
    showProgress(`Building ${name} (${done} of ${jobs.length} done)`);
    const output = await (root
      ? buildOverlay(kustomize, root, name, kustomization)
      : buildFiles(kustomize, new Map(files), name, kustomization));
    await cacache.put(store, key, output);
    return output;
  };

  const outputs = new Map<BuildJob, string>();
  const heaviestFirst = jobs.toSorted((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  try {
    await Promise.all(heaviestFirst.map((job) => limit(async () => (done = outputs.set(job, await build(job)).size))));
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    // Git lists every file that it could not write before it says why.
    const reason = messageOf(error).split('\n').at(-1);
    throw new UserError(
      `Cannot use the cache in ${cacheDir()}: ${reason}. Check its space and permissions, or set XDG_CACHE_HOME to another folder.`,
    );
  } finally {
    limit.clearQueue();
    showProgress('');
  }
  return jobs.map((job) => outputs.get(job)!);
}

async function readCache(store: string, key: string): Promise<string | undefined> {
  const entry = await cacache.get.info(store, key);
  if (!entry) return undefined;
  try {
    return (await cacache.get.byDigest(store, entry.integrity)).toString();
  } catch {
    // Damaged content must go, or the rebuilt result, which has the same address, would not replace it.
    await rm(entry.path, { force: true });
    return undefined;
  }
}
