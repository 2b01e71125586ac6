import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { usesOf } from './inputs';
import type { Kustomization } from './kustomize';
import { SchemaTokens } from './schema-tokens';

export interface LightCopy {
  /** By path in the upstream repository. */
  readonly files: ReadonlyMap<string, string | Buffer>;
  readonly tokens: SchemaTokens;
}

/**
 * The upstream files that an overlay names, directly or not, with tokens for CRD schemas; undefined when there is
 * nothing to gain. A file that this misses makes the build fail, never differ.
 */
export function lightCopy(root: string, overlay: Kustomization): LightCopy | undefined {
  const files = new Map<string, string | Buffer>();
  const manifests = new Map<string, string>();
  const patches = (overlay.patches ?? []).map(({ patch }) => patch);
  for (const [path, use] of usesOf(root, overlay)) {
    const content = readFileSync(join(root, path));
    files.set(path, content);
    if (!content.includes('openAPIV3Schema') || !isUtf8(content)) continue;
    if (use === 'resource') manifests.set(path, content.toString());
    else patches.push(content.toString());
  }
  const tokens = new SchemaTokens(patches);
  for (const [path, text] of manifests) files.set(path, tokens.takeOut(text));
  return tokens.count > 0 ? { files, tokens } : undefined;
}
