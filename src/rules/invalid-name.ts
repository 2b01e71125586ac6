import { phasesIn, syncOption } from '../argocd/sync-settings';
import { groupKindOf } from '../kubernetes/identity';
import { isNameless } from '../kubernetes/read-manifests';
import { type Fault, keyFaults, labelFaults, must } from '../kubernetes/validation/constraint';
import { ANNOTATION_KEY, both, DNS_LABEL, DNS_NAME, type Form, text } from '../kubernetes/validation/forms';
import type { CheckedObject } from './shared/checked-set';
import type { Rule } from './shared/rule';

const atMost = (length: number): Form => text(`at most ${length} characters`, (name) => name.length <= length);

/** Kinds whose names are no host names, such as `system:auth-delegator` or `v1.` for an APIService. */
const FREELY_NAMED =
  /\.(rbac\.authorization|certificates|apiregistration)\.k8s\.io$|^(IPAddress|CSIDriver|PodDisruptionBudget|Event)\b/;
const PATH_STEP = text('free of "/" and "%"', (name) => !/[/%]|^\.\.?$/.test(name));
const FORMS: ReadonlyMap<string, Form> = new Map([
  ['Namespace', DNS_LABEL],
  [
    'Service',
    both(
      DNS_LABEL,
      text('a name that starts with a letter', (name) => /^[a-z]/.test(name)),
    ),
  ],
  ['StatefulSet.apps', DNS_LABEL],
  // Their pods carry the name as a label, that of a CronJob with a suffix.
  ['Job.batch', both(DNS_NAME, atMost(63))],
  ['CronJob.batch', both(DNS_NAME, atMost(52))],
]);

function* nameFaults(target: CheckedObject): Generator<Fault> {
  const { facts, manifest, annotations } = target;
  const groupKind = groupKindOf(facts);
  const form = FORMS.get(groupKind) ?? (FREELY_NAMED.test(groupKind) ? PATH_STEP : DNS_NAME);
  // Kubernetes cuts a generateName short, and adds five characters.
  yield* must('name', form(isNameless(manifest) ? `${facts.name.slice(0, 47)}abcde` : facts.name));
  if (isNameless(manifest) && phasesIn(annotations).length === 0 && syncOption(target, 'Replace') !== 'true')
    yield ['name', 'is required, as only a hook can go by its generateName'];
  if (facts.namespace) yield* must('namespace', DNS_LABEL(facts.namespace));
  yield* labelFaults(facts, 'labels');
  yield* keyFaults(manifest?.metadata, 'annotations', ANNOTATION_KEY);
}

export const invalidName: Rule = {
  atSynthesis: true,
  consequence: 'The API server refuses a name, a label or the key of an annotation of the wrong form.',
  *find({ objects }) {
    for (const target of objects) {
      for (const [path, fault] of nameFaults(target)) {
        const fix = path.startsWith('labels.') ? 'Change the value, or make it an annotation.' : 'Rename it.';
        yield { target, cause: `metadata.${path} ${fault}`, fix };
      }
    }
  },
};
