import { realpathSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { cacheDir } from '../util/cache-dir';
import { withDraft } from '../util/drafts';
import { codeOf, messageOf, UserError } from '../util/errors';
import { writeFiles } from '../util/write-files';
import type { Kustomization, Kustomize } from './kustomize';
import { lightCopy } from './light-copy';

/** Builds an overlay on a light copy of the upstream in `root`, or on `root` itself where that fails. */
export function buildOverlay(
  kustomize: Kustomize,
  root: string,
  name: string,
  overlay: Kustomization,
): Promise<string> {
  return withDraft(cacheDir('work', 'overlay-'), async (draft) => {
    const folder = realpathSync.native(draft);
    const upstream = realpathSync.native(root);
    const write = (base: string): void => {
      const locate = (paths?: readonly string[]): string[] | undefined => paths?.map((path) => join(base, path));
      const local = { ...overlay, resources: locate(overlay.resources), components: locate(overlay.components) };
      writeFileSync(join(folder, 'kustomization.yaml'), JSON.stringify(local));
    };

    const light = lightCopy(upstream, overlay);
    if (light) {
      writeFiles(join(folder, 'upstream'), light.files);
      write('upstream');
      const output = await kustomize.build(folder).then(
        (built) => light.tokens.putBack(built),
        (error: unknown) => {
          // Only kustomize's own verdict may decide, so that the same overlay always gives the same text.
          if (wasKilled(error)) throw failure(name, error);
        },
      );
      if (typeof output === 'string') return output;
    }

    write(relative(folder, upstream));
    return kustomize.build(folder).catch((error: unknown) => {
      throw failure(name, error);
    });
  });
}

/** Builds an overlay on files that are given by path. */
export function buildFiles(
  kustomize: Kustomize,
  files: ReadonlyMap<string, string>,
  name: string,
  overlay: Kustomization,
): Promise<string> {
  return withDraft(cacheDir('work', 'overlay-'), (draft) => {
    writeFiles(draft, new Map(files).set('kustomization.yaml', JSON.stringify(overlay)));
    return kustomize.build(draft).catch((error: unknown) => {
      throw failure(name, error);
    });
  });
}

const wasKilled = (error: unknown): boolean => codeOf(error) === null;

function failure(name: string, error: unknown): UserError {
  if (wasKilled(error))
    return new UserError(`kustomize was killed while it built ${name}. Check that memory is free, and run this again.`);
  const reason = messageOf(error).replace(/^# Warning.*\n/gm, '');
  return new UserError(
    `kustomize could not build ${name}:\n${reason}\nCheck the patches on ${name}, and that the upstream holds this release.`,
  );
}
