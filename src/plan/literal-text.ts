import { parseFieldPath, parsePointer } from '../kubernetes/field-paths';
import { mapTexts, type Step } from '../kubernetes/image-sites';
import type { Patch } from '../kubernetes/patches';
import type { Scheduled } from './schedule';

/** Those of kustomize's own fields for `vars` that take free text. */
const ALWAYS_EXPANDED = new RegExp(
  '^(\\w+:metadata/(labels|annotations)|Deployment:spec/template/metadata/annotations|' +
    '(Pod|Deployment|ReplicaSet|StatefulSet|DaemonSet|Job|CronJob):.*/(initC|c)ontainers/(args|command|env/value|volumeMounts/mountPath))/',
);

/** In a build with `vars`, kustomize ends by turning `$$` into `$` and filling in `$(NAME)`, in patched text too. */
export function withLiteralText(object: Scheduled): Scheduled {
  const { facts, upstream } = object;
  const { expands } = upstream!.build;
  if (!expands) return object;

  const escaped = (patch: Patch): Patch => {
    // A repair may mean one of upstream's variables.
    const atRisk = patch.byProgram ? /\$[$(]/ : /\$\$/;
    const at = <T>(start: readonly Step[], value: T): T =>
      mapTexts(value, start, undefined, (text, steps) => {
        if (!atRisk.test(text)) return text;
        const path = `:${steps.filter((step) => typeof step === 'string').join('/')}/`;
        const isNamed = (own: string): boolean => expands.some((field) => own.startsWith(`${field}/`));
        // An entry for its kind alone is a second pass over the text.
        const passes = [ALWAYS_EXPANDED.test(facts.kind + path) || isNamed(path), isNamed(facts.kind + path)];
        return passes.filter(Boolean).reduce((inner) => inner.replaceAll('$', '$$$$'), text);
      }) as T;
    if (patch.type === 'merge') return { ...patch, merge: at([], patch.merge) };
    if (patch.type === 'embedded') return { ...patch, value: at(parseFieldPath(patch.fieldPath), patch.value) };
    return {
      ...patch,
      operations: patch.operations.map((each) => ({ ...each, value: at(parsePointer(each.path), each.value) })),
    };
  };
  return { ...object, upstream: { ...upstream!, patches: upstream!.patches.map(escaped) } } as Scheduled;
}
