import { fileNameOf } from '../dist/file-names';
import { loadManifests } from '../dist/load';
import type { PlannedObject } from '../dist/plan';
import { parseKey } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import { parseYaml } from '../kubernetes/yaml';
import type { Mirrors } from '../upstream/source';
import type { Target } from './target';

const buildOf = ({ build, component }: PlannedObject): string => build ?? component;

/** These objects as Git has them, by key. Of a linked folder, only their overlays are built. */
export async function wantedObjects(
  { dist, plan }: Target,
  mirrors: Mirrors,
  objects: readonly PlannedObject[],
): Promise<Map<string, Manifest>> {
  if (objects.length === 0) return new Map();
  const builds = new Set(objects.filter(({ addedBy }) => !addedBy).map(buildOf));
  const part = { ...plan, objects: plan.objects.filter((object) => builds.has(buildOf(object))) };
  const files = new Map((await loadManifests(dist, part, mirrors)).map(({ name, yaml }) => [name, yaml]));
  return new Map(
    objects.flatMap(({ key }) => {
      const yaml = files.get(fileNameOf(parseKey(key)));
      return yaml ? [[key, parseYaml(yaml) as Manifest] as const] : [];
    }),
  );
}
