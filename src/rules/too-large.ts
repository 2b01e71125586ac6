import { ANNOTATION_LIMIT, LAST_APPLIED } from '../argocd/annotations';
import type { Labels } from '../kubernetes/manifest';
import { sizeProblem } from '../kubernetes/size-limits';
import type { CheckedObject } from './shared/checked-set';
import type { Rule } from './shared/rule';
import { syncOption } from '../argocd/sync-settings';

/** Go writes each of <, > and & as six characters. */
const ESCAPED_LENGTH = 6;

const ownBytes = (annotations: Labels | undefined): number =>
  Buffer.byteLength(
    Object.entries(annotations ?? {})
      .flat()
      .join(''),
  );

/** The size of all annotations once client-side apply has added its copy of the object. */
function annotationBytes({ facts, manifest, annotations }: CheckedObject): number {
  const escapes = manifest ? (JSON.stringify(manifest).match(/[<>&]/g)?.length ?? 0) : 0;
  return LAST_APPLIED.length + facts.bytes + escapes * (ESCAPED_LENGTH - 1) + ownBytes(annotations);
}

function neverFits({ facts, manifest, annotations }: CheckedObject): string | undefined {
  const bytes = ownBytes(annotations);
  if (bytes > ANNOTATION_LIMIT) return `its annotations take ${bytes} bytes, and the limit is ${ANNOTATION_LIMIT}`;
  return manifest && sizeProblem(facts.kind, manifest);
}

export const tooLarge: Rule = {
  atSynthesis: true,
  consequence: 'The API server refuses an object this large. Client-side apply also copies it into an annotation.',
  *find({ objects, plan }) {
    const flag = plan ? '' : ' If all are applied server-side, pass --server-side.';
    for (const target of objects) {
      if (target.facts.bytes * (ESCAPED_LENGTH + 1) < ANNOTATION_LIMIT) continue;
      const problem = neverFits(target);
      if (problem) yield { target, cause: problem, fix: 'Make it smaller. No sync option helps.' };
      if (problem || ['ServerSideApply', 'Replace'].some((option) => syncOption(target, option) === 'true')) continue;
      const bytes = annotationBytes(target);
      if (bytes <= ANNOTATION_LIMIT) continue;
      yield {
        target,
        cause: `its annotations would take ${bytes} bytes, and the limit is ${ANNOTATION_LIMIT}`,
        fix: `Annotate it argocd.argoproj.io/sync-options: ServerSideApply=true. ignoreDifferences does not help.${flag}`,
      };
    }
  },
};
