import { nestAt } from '../kubernetes/manifest';
import { podTemplatePath } from '../kubernetes/pods';
import { sortedUnique } from '../util/collections';
import { digest } from '../util/text';
import type { Model, ModelObject } from './model';

const CONFIG_HASH = 'cdk8s-kubeflow/config-hash';

/** What we decide of a ConfigMap's content. kustomize renames a generated one itself, which restarts its readers. */
function contentOf({ facts, manifest, upstream }: ModelObject): unknown {
  if (facts.kind !== 'ConfigMap' || facts.hashed) return undefined;
  if (manifest) return [manifest.data, manifest.binaryData];
  const changes = upstream.patches.flatMap(({ origin: _origin, byProgram: _byProgram, ...body }): unknown[] =>
    body.type === 'merge' ? [body.merge.data, body.merge.binaryData].filter(Boolean) : [body],
  );
  return changes.length > 0 ? changes : undefined;
}

/** For each workload that reads a ConfigMap that we write or patch, a merge patch that changes when the content does. */
export function restartPatches({ objects, readAtStart }: Model): Map<string, Record<string, unknown>> {
  const hashes = new Map<string, string>();
  for (const object of objects) {
    const content = contentOf(object);
    if (content) hashes.set(object.key, digest(JSON.stringify(content)));
  }
  const patches = new Map<string, Record<string, unknown>>();
  for (const { key, facts } of objects) {
    // Of the other workloads, a Job or Pod cannot be changed, and a CronJob reads afresh each time.
    if (facts.group !== 'apps' || !facts.pod) continue;
    const sources = [...(facts.references ?? []), ...readAtStart.filter(({ by }) => by === key)].map(({ to }) => to);
    const read = sortedUnique(sources.flatMap((source) => hashes.get(source) ?? []));
    const path = [...podTemplatePath(facts)!, 'metadata', 'annotations', CONFIG_HASH];
    if (read.length > 0) patches.set(key, nestAt(path, digest(read.join(), 16)));
  }
  return patches;
}
