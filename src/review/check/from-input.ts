import { extractFacts } from '../../kubernetes/extract';
import type { ObjectFacts, WebhookFacts } from '../../kubernetes/facts';
import { keyOf, type ObjectId, withoutHashSuffix } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import { remembering } from '../../util/collections';
import { UserError } from '../../util/errors';
import type { Input, InputObject } from '../input';
import { applicationsOf } from './applications';
import type { CheckedApplication, CheckedObject, CheckedSet } from '../../rules/shared/checked-set';
import { makeSet } from '../../rules/shared/make-set';
import { builtInSchema } from '../../kubernetes/schema/built-in';
import { violationsOf } from '../../kubernetes/schema/walk';
import { hookIn, waveIn } from '../../argocd/sync-settings';

/** Waves, options and ignore rules come from the files. The plan only names components and outside Secrets. */
export function setFromInput(input: Input, plainOptions: readonly string[] = []): CheckedSet {
  const applications = applicationsOf(input).map((each) =>
    input.plan ? each : { ...each, syncOptions: plainOptions },
  );
  const byName = new Map(applications.map((application) => [application.name, application]));
  const planned = new Map(input.plan?.objects.map((object) => [object.key, object]));
  const objects = input.objects.map((object) => {
    const layer = byName.get(object.application);
    if (!layer) {
      throw new UserError(
        `${input.path} has no Application ${object.application}, which its plan names. Synthesize again.`,
      );
    }
    const entry = planned.get(object.key) ?? planned.get(keyOf({ ...object.id, name: withoutHashSuffix(object.id) }));
    const author = entry && (entry.addedBy ? 'program' : 'upstream');
    return { ...checkedObject(object, layer, entry?.component ?? layer.name), author } as const;
  });
  return makeSet(applications, objects, input.plan);
}

const knownFacts = remembering<ObjectFacts>();

function checkedObject(
  { id, key, origin, manifest }: InputObject,
  layer: CheckedApplication,
  component: string,
): CheckedObject {
  const facts = knownFacts(manifest, key, () => factsOf(id, manifest));
  const { annotations } = manifest.metadata;
  return {
    key,
    origin,
    manifest,
    facts,
    layer,
    component,
    annotations,
    applicationOptions: layer.syncOptions,
    wave: waveIn(annotations) ?? 0,
    hook: hookIn(annotations),
  };
}

/** Ordering trusts a webhook's selectors to have the right types. `invalid-value` reports those that do not. */
function factsOf(id: ObjectId, manifest: Manifest): ObjectFacts {
  const facts = extractFacts(id, manifest);
  if (!facts.webhooks) return facts;
  const schema = builtInSchema(manifest);
  const isMalformed = !schema || violationsOf(manifest, schema).some(({ type }) => type === 'invalid');
  const withoutNulls = JSON.stringify(facts.webhooks, (_, value: unknown) => value ?? undefined);
  return { ...facts, webhooks: isMalformed ? [] : (JSON.parse(withoutNulls) as WebhookFacts[]) };
}
