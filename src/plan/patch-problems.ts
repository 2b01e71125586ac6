import { apiVersionOf, type ObjectFacts } from '../kubernetes/facts';
import { fieldPathOf, parseFieldPath } from '../kubernetes/field-paths';
import { repositoryOf } from '../kubernetes/image-names';
import { isRecord, listAt, textAt, valueAt } from '../kubernetes/manifest';
import { type FactsOutline, type JsonPatchOperation, type Patch, PatchedFacts } from '../kubernetes/patches';
import { containersOf, podTemplatePath } from '../kubernetes/pods';
import { builtInSchema } from '../kubernetes/schema/built-in';
import { violationsOf } from '../kubernetes/schema/walk';
import { sizeProblem } from '../kubernetes/size-limits';
import { didYouMean } from '../util/errors';

// What can be told from the facts alone. kustomize would report it only when Argo CD builds, or not at all.

const NO_RENAMING = 'a patch cannot rename, replace or delete it. Call remove(), and add an object of your own.';

export function patchProblem(known: PatchedFacts, patch: Patch): string | undefined {
  const facts = known.outline;
  if (JSON.stringify(patch).includes('\u0085'))
    return 'it holds the invisible character U+0085, which kustomize would turn into a space. Take it out.';
  if (patch.type === 'embedded')
    return embeddedProblem(known.facts, patch.fieldPath, patch.value) ?? sizeProblem(facts.kind, patch);
  if (patch.type === 'merge') {
    const { merge, byProgram } = patch;
    return mergeProblem(facts, merge) ?? (byProgram && fieldProblem(facts, merge)) ?? sizeProblem(facts.kind, merge);
  }
  // One operation may add the container that the next one changes.
  const trial = new PatchedFacts({
    ...facts,
    labels: undefined,
    references: undefined,
    keys: undefined,
    pod: facts.pod && { containers: facts.pod.containers },
  });
  for (const operation of patch.operations) {
    const problem = operationProblem(trial.outline, operation);
    if (problem) return problem;
    trial.apply({ type: 'json', operations: [operation] });
  }
  return sizeProblem(facts.kind, patch);
}

function mergeProblem(facts: FactsOutline, merge: unknown): string | undefined {
  if (!isRecord(merge)) return 'a patch is an object of fields. Use jsonPatch for a list of operations.';
  if (merge.$patch || ['name', 'namespace'].some((field) => valueAt(merge, 'metadata', field) !== undefined))
    return NO_RENAMING;
  if (!facts.pod) return undefined;

  const template = valueAt(merge, ...podTemplatePath(facts)!);
  const nameless = [
    ...containersOf(template),
    ...listAt(template, 'spec', 'volumes'),
    ...containersOf(template).flatMap((container) => listAt(container, 'env')),
  ].some((item) => !textAt(item, 'name') && valueAt(item, '$patch') !== 'replace');
  if (nameless) return 'containers, volumes and variables are merged by name, so give each a name.';

  for (const list of ['containers', 'initContainers']) {
    const names = containerNames(facts, list);
    for (const container of listAt(template, 'spec', list)) {
      const name = textAt(container, 'name');
      if (!name || names.includes(name)) continue;
      // A new container has an image. With that of another container, it was meant to change that one's version.
      const image = textAt(container, 'image');
      const twin =
        image && facts.pod.containers.find((each) => names.includes(each.name) && isSameProgram(each.image, image));
      if (twin)
        return `its ${list} have no "${name}", but ${twin.name} runs that image. To add a second one, use jsonPatch.`;
      if (image) continue;
      return `its ${list} have no "${name}".${didYouMean(name, names) || ` It has ${names.join(', ') || 'none'}.`}`;
    }
  }
  return undefined;
}

const isSameProgram = (a = '', b = ''): boolean => repositoryOf(a) === repositoryOf(b);

/** What the compiler would say, for a program that runs without it. */
function fieldProblem(facts: FactsOutline, merge: unknown): string | undefined {
  const schema = builtInSchema({ apiVersion: apiVersionOf(facts), kind: facts.kind });
  const fields: unknown = JSON.parse(
    JSON.stringify(merge, (key, value: unknown) => (key[0] === '$' ? undefined : value)),
  );
  // A patch holds only what changes, and the constraints are for whole objects.
  const violations = (schema ? violationsOf(fields, schema) : []).filter(({ type }) => type !== 'constraint');
  return violations.map(({ cause }) => cause).join('\n  ') || undefined;
}

function operationProblem(facts: FactsOutline, operation: JsonPatchOperation): string | undefined {
  const { op, path, from, value } = operation;
  if (['add', 'replace', 'test'].includes(op) && value === undefined) return `"${op} ${path}" needs a value.`;
  if (['move', 'copy'].includes(op) && from === undefined) return `"${op} ${path}" needs a "from".`;
  if (op !== 'test' && /^\/(kind|metadata(\/name|\/namespace)?)$/.test(path)) return NO_RENAMING;

  const [, list, index, below] = /\/spec\/(containers|initContainers)\/(\d+)(\/.*)?$/.exec(path) ?? [];
  if (!facts.pod || !list) return undefined;
  const names = containerNames(facts, list);
  const appends = op === 'add' && !below && Number(index) === names.length;
  if (Number(index) < names.length || appends) return undefined;
  return `${path} is past the end of its ${list}. Counting from 0, it has ${names.join(', ') || 'none'}.`;
}

function embeddedProblem({ kind, keys = [] }: ObjectFacts, fieldPath: string, value: unknown): string | undefined {
  if (typeof fieldPath !== 'string' || !fieldPath) return 'setEmbedded needs a path, such as data.key.a.b.';
  if (typeof value !== 'string' && Object.keys(value ?? {}).length === 0)
    return `kustomize cannot set ${fieldPath} to that. Give text, or a list or map that is not empty.`;
  const [field, step, ...inner] = parseFieldPath(fieldPath);
  const key = String(step);
  if (kind !== 'ConfigMap' || field !== 'data' || inner.length === 0 || keys.includes(key)) return undefined;
  const written = keys.map((each) => fieldPathOf([each]));
  return `its data has no "${key}". As a path writes them, its keys are ${written.join(', ') || 'none'}.`;
}

function containerNames({ pod }: FactsOutline, list: string): string[] {
  return pod!.containers.filter(({ init }) => Boolean(init) === (list === 'initContainers')).map(({ name }) => name);
}
