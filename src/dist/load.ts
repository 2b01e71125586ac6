import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'node:path';
import { parseKey } from '../kubernetes/identity';
import { recordAt } from '../kubernetes/manifest';
import { parseYaml } from '../kubernetes/yaml';
import { type BuildJob, buildAll } from '../upstream/build';
import type { Kustomization } from '../upstream/kustomize';
import { type GitSource, locate, type Mirrors, parseRemoteBase } from '../upstream/source';
import { UserError } from '../util/errors';
import { readText } from '../util/read-text';
import { matchBuiltObjects } from './built-objects';
import { fileNameOf } from './file-names';
import { baseFolder, CHART_FILE, KUSTOMIZATION } from './layout';
import type { Plan } from './plan';

/** YAML that an Application applies. Synthesis writes one object to a file. */
export interface ManifestFile {
  readonly application: string;
  /** Unique within the Application. */
  readonly name: string;
  readonly yaml: string;
}

/** Everything that the Applications of a synthesized folder apply, in either delivery. */
export async function loadManifests(dist: string, plan: Plan, mirrors: Mirrors = {}): Promise<ManifestFile[]> {
  const written = plan.applications.flatMap(({ name, sources }) =>
    sources
      .filter(({ type }) => type !== 'kustomize')
      .flatMap(({ path, exclude }) => readDirectory(name, join(dist, path), new Set(exclude?.map(normalize)))),
  );
  return plan.delivery === 'linked' ? [...(await buildOverlays(dist, plan, mirrors)), ...written] : written;
}

function mustExist(path: string): string {
  if (existsSync(path)) return path;
  throw new UserError(`${path} is missing, although the plan names it. Synthesize again.`);
}

const readListed = (file: string): string => readText(mustExist(file));

function readDirectory(application: string, folder: string, excluded: ReadonlySet<string>): ManifestFile[] {
  const paths = readdirSync(mustExist(folder), { recursive: true, encoding: 'utf8' }).filter(
    (path) => /\.(ya?ml|json)$/.test(path) && basename(path) !== CHART_FILE && !excluded.has(path),
  );
  return paths.sort().map((path) => ({ application, name: basename(path), yaml: readListed(join(folder, path)) }));
}

async function buildOverlays(dist: string, plan: Plan, mirrors: Mirrors): Promise<ManifestFile[]> {
  const shipped = plan.objects.filter(({ addedBy }) => !addedBy);
  const builds = [...Map.groupBy(shipped, ({ build, component }) => build ?? component)];
  // A cluster of a fleet has some overlays of its own, and shares the rest.
  const sources = plan.applications
    .flatMap((application) => application.sources)
    .filter(({ type }) => type === 'kustomize');
  const homes = new Map(sources.map(({ path }) => [basename(dirname(path)), join(dist, path, '../../..')]));
  const jobs = builds.map(([name, objects]): BuildJob => {
    const { source: linked, kustomization } = readOverlay(
      join(homes.get(name) ?? dist, baseFolder(name), KUSTOMIZATION),
    );
    // A mirror stands in for the public upstream, but not for a mirror that the overlay already names.
    const { pin, source } = locate(plan.release!, name, mirrors);
    return {
      name,
      kustomization,
      weight: objects.length,
      source: linked.url === pin.url ? source : { ...source, ...linked },
    };
  });
  const outputs = await buildAll(jobs);
  return builds.flatMap(([name, objects], index) => {
    const built = matchBuiltObjects(
      name,
      outputs[index]!,
      objects.map(({ key }) => key),
    );
    return objects.map(({ key, application }) => ({
      application,
      name: fileNameOf(parseKey(key)),
      yaml: built.get(key)!,
    }));
  });
}

/** An overlay with its remote bases turned back into paths inside the upstream. */
function readOverlay(file: string): { source: GitSource; kustomization: Kustomization } {
  const {
    apiVersion: _apiVersion,
    kind: _kind,
    ...fields
  } = recordAt<unknown>(parseYaml(readListed(file), file)) ?? {};
  const overlay = fields as unknown as Kustomization;
  const parse = (address: string | undefined): NonNullable<ReturnType<typeof parseRemoteBase>> => {
    const base = parseRemoteBase(String(address));
    if (base) return base;
    throw new UserError(`${file} is not as synthesis wrote it: ${address} is no upstream folder. Synthesize again.`);
  };
  const { source } = parse(overlay.resources?.[0]);
  const toPath = (address: string): string => parse(address).path;
  return {
    source,
    kustomization: {
      ...overlay,
      resources: overlay.resources.map(toPath),
      components: overlay.components?.map(toPath),
    },
  };
}
