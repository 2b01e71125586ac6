import { realpathSync, existsSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Mirrors } from '../upstream/source';
import { UserError } from '../util/errors';
import { loadManifests } from '../dist/load';
import { readPlan } from '../dist/plan';
import { assertReplaceable, replaceFolder } from '../dist/write';

export interface RenderedApplication {
  readonly name: string;
  readonly folder: string;
  readonly objects: number;
}

/** Writes the objects of a synthesized folder to `out`, one folder per Application and one file per object. */
export async function renderTo(dist: string, out: string, mirrors: Mirrors = {}): Promise<RenderedApplication[]> {
  const plan = readPlan(dist);
  if (existsSync(out) && `${realpathSync(dist)}${sep}`.startsWith(`${realpathSync(out)}${sep}`)) {
    throw new UserError(`Rendering to ${out} would replace ${dist} itself. Choose another folder for --out.`);
  }
  assertReplaceable(out, 'render');
  const files = new Map<string, string>();
  const manifests = await loadManifests(dist, plan, mirrors);
  for (const { application, name, yaml } of manifests) {
    if (files.has(`${application}/${name}`))
      throw new UserError(`${application} has two files called ${name}. Synthesize again.`);
    files.set(`${application}/${name}`, yaml);
  }
  replaceFolder(out, files, 'render');
  // The platform's charts and folders are not in the synthesized folder.
  return plan.applications
    .filter(({ sources }) => sources.length > 0)
    .map(({ name }) => ({
      name,
      folder: join(out, name),
      objects: manifests.filter(({ application }) => application === name).length,
    }));
}
