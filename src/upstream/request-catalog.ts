import { didYouMean, UserError } from '../util/errors';
import type { BuildSource } from './catalog';
import { checkout, resolveCommit } from './checkout';
import { findBuilds } from './find-builds';
import type { CatalogRequest } from './generate-catalog';
import { DEFAULT_RELEASE, findRelease, RELEASES } from './releases';
import type { ComponentEntry } from './releases/component-entry';
import { type Mirrors, parseMirror, type Pin, sourceOf } from './source';

/** A component from another repository. */
interface Elsewhere extends Pin {
  readonly name: string;
  /** Its folders there, if the user names them. */
  readonly paths?: readonly string[];
}

/**
 * What to build for a release's catalog. A built-in release keeps its pins, and `upstream` is then a mirror of it.
 * Any other is pinned to the commit that its tag has now. Each of `sources` is `COMPONENT=git-url#ref[:folder,...]`.
 */
export async function requestCatalog(
  name: string | undefined,
  given: Mirrors,
  sources: readonly string[] = [],
): Promise<CatalogRequest> {
  const builtIn = findRelease(name || (given.upstream ? undefined : DEFAULT_RELEASE));
  const source = builtIn ? sourceOf(builtIn, given.upstream) : parseMirror(given.upstream || RELEASES[0]!.url, name);
  const commit = await resolveCommit(source);
  const { table, builds, mixins } = findBuilds(await checkout(source, commit));
  const entries = new Map<string, ComponentEntry>(Object.entries(table.components));

  const asked = await Promise.all(sources.map(parseSource));
  // A fork's own copy of a component is what its owner wants.
  const pinned = [...(builtIn ? entries : [])].flatMap(([component, { repository }]): Elsewhere[] =>
    repository ? [{ name: component, url: repository.url, commit: repository.commit }] : [],
  );
  const elsewhere = new Map([...pinned, ...asked].map((each) => [each.name, each]));
  const added = asked.filter((each) => !builds.some((build) => build.name === each.name));
  const unknown = added.find(({ paths }) => !paths);
  if (unknown) {
    const hint = didYouMean(
      unknown.name,
      builds.map((build) => build.name),
    );
    throw new UserError(`${unknown.name} has no folders of its own in this release.${hint} Name them after a colon.`);
  }

  const pin = builtIn ?? { name: name || source.ref, url: source.url, commit };
  const repositories = [...elsewhere.values()].map((each) => [each.name, { url: each.url, commit: each.commit }]);
  const mirrored = Object.entries(given.componentUpstreams ?? {}).filter(
    ([own]) => !asked.some((each) => each.name === own),
  );
  return {
    release: {
      name: pin.name,
      url: pin.url,
      commit: pin.commit,
      table: table.name,
      repositories: repositories.length > 0 ? Object.fromEntries(repositories) : undefined,
    },
    builds: [
      ...builds.flatMap((build) => moved(build, elsewhere.get(build.name), entries.get(build.name))),
      ...added.map((each) => ({ name: each.name, paths: each.paths! })),
    ],
    mixins,
    mirrors: { upstream: `${source.url}#${source.ref}`, componentUpstreams: Object.fromEntries(mirrored) },
  };
}

/** The build with its folders in the other repository. A variant has none there if the user has named the folders. */
function moved(build: BuildSource, elsewhere: Elsewhere | undefined, entry: ComponentEntry | undefined): BuildSource[] {
  if (elsewhere?.paths) return build.variant ? [] : [{ ...build, paths: elsewhere.paths }];
  if (!elsewhere || !entry?.repository) return [build];
  const { replaces, folder, paths } = entry.repository;
  return [{ ...build, paths: build.variant ? build.paths.map((path) => path.replace(replaces, folder)) : paths }];
}

async function parseSource(text: string): Promise<Elsewhere> {
  const [, name, address, folders] = /^([a-z\d][a-z\d-]*)=([^#]+#[^:]+)(?::(.+))?$/.exec(text.trim()) ?? [];
  const paths = folders?.split(',').map((path) => path.trim().replace(/^\.\/|\/+$/g, ''));
  if (!name || !address || paths?.some((path) => !/^(?!.*\.\.)\w[\w./-]*$/.test(path)))
    throw new UserError(
      '--source takes COMPONENT=git-url#ref, perhaps with :folder,folder of that repository after it.',
    );
  const source = parseMirror(address);
  return { name, url: source.url, commit: await resolveCommit(source), paths };
}
