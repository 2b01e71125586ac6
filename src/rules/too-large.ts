import { ANNOTATION_LIMIT, LAST_APPLIED } from '../argocd/annotations';
import type { CheckedObject } from './shared/checked-set';
import type { Rule } from './shared/rule';
import { syncOption } from '../argocd/sync-settings';

/** Go writes each of <, > and & as six characters. */
const ESCAPED_LENGTH = 6;

/** The size of all annotations once client-side apply has added its copy of the object. */
function annotationBytes({ facts, manifest, annotations }: CheckedObject): number {
  const escapes = manifest ? (JSON.stringify(manifest).match(/[<>&]/g)?.length ?? 0) : 0;
  const others = Buffer.byteLength(
    Object.entries(annotations ?? {})
      .flat()
      .join(''),
  );
  return LAST_APPLIED.length + facts.bytes + escapes * (ESCAPED_LENGTH - 1) + others;
}

export const tooLarge: Rule = {
  atSynthesis: true,
  consequence: 'Client-side apply copies an object into an annotation, and the API server refuses one this long.',
  *find({ objects }) {
    for (const target of objects) {
      if (target.facts.bytes * (ESCAPED_LENGTH + 1) < ANNOTATION_LIMIT) continue;
      if (['ServerSideApply', 'Replace'].some((option) => syncOption(target, option) === 'true')) continue;
      const bytes = annotationBytes(target);
      if (bytes <= ANNOTATION_LIMIT) continue;
      yield {
        target,
        cause: `its annotations would take ${bytes} bytes, and the limit is ${ANNOTATION_LIMIT}`,
        fix: 'Annotate it argocd.argoproj.io/sync-options: ServerSideApply=true. ignoreDifferences does not help.',
      };
    }
  },
};
