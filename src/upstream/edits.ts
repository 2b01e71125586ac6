import { ApiObject, type ApiObjectProps } from 'cdk8s';
import type { Construct } from 'constructs';
import type { AuthorizationPolicySpecRulesToOperation } from '../../imports/authorizationpolicy-security.istio.io';
import { bindings } from '../kubernetes/bindings';
import { parseKey } from '../kubernetes/identity';
import { tagOf } from '../kubernetes/image-names';
import { nestAt } from '../kubernetes/manifest';
import type { JsonPatchOperation, PatchBody } from '../kubernetes/patches';
import { literalEnvValue, podTemplatePath } from '../kubernetes/pods';
import { UserError } from '../util/errors';
import { isOlder } from '../util/versions';
import type { Shipment, Shipped } from './shipped';

/** What a setting or a repair does to upstream's objects, as data. */
export type Edit =
  /** It is dropped if `object` or `alongside` is removed. */
  | { readonly type: 'patch'; readonly object: Shipped; readonly patch: PatchBody; readonly alongside?: Shipped }
  /** It wins over every patch. */
  | { readonly type: 'remove'; readonly object: Shipped }
  | { readonly type: 'order'; readonly object: Shipped; readonly after: Shipped }
  /** New objects in the layer and component of `object`, unless that is removed. */
  | { readonly type: 'beside'; readonly object: Shipped; readonly create: (scope: Construct) => unknown }
  /** Other images for those that upstream names. A patch's images stay as they are. */
  | { readonly type: 'repair-images'; readonly relocate: (image: string) => string };

type Fields = Readonly<Record<string, unknown>>;

export const patch = (object: Shipped, merge: Fields): Edit => ({
  type: 'patch',
  object,
  patch: { type: 'merge', merge },
});

export function jsonPatch(object: Shipped, ...operations: JsonPatchOperation[]): Edit {
  return { type: 'patch', object, patch: { type: 'json', operations } };
}

export function setEmbedded(object: Shipped, fieldPath: string, value: string | object): Edit {
  return { type: 'patch', object, patch: { type: 'embedded', fieldPath, value } };
}

export const remove = (object: Shipped): Edit => ({ type: 'remove', object });

export const beside = (object: Shipped, create: (scope: Construct) => unknown): Edit => ({
  type: 'beside',
  object,
  create,
});

/** For built-in kinds in the default installation, whose bindings would take longer to load than it takes to plan. */
export const addBeside = (object: Shipped, manifest: ApiObjectProps): Edit =>
  beside(object, (scope) => new ApiObject(scope, 'object', manifest));

/** A key that upstream has renamed would be added beside the one that is read, and change nothing. */
export function requireKeys({ facts, component }: Shipped, keys: readonly string[]): void {
  const missing = keys.filter((key) => !facts.keys?.includes(key));
  if (missing.length === 0) return;
  throw new UserError(
    `${component.name}: the ${facts.kind} ${facts.name} has no key ${missing.join(' or ')}, which a setting or repair ` +
      'must change. Give it that key in your fork, or drop the setting and patch the object yourself.',
  );
}

/** Changes keys that a ConfigMap has. An undefined value leaves its key alone, and null removes it. */
export function setData(configMap: Shipped, data: Readonly<Record<string, string | null | undefined>>): Edit {
  requireKeys(
    configMap,
    Object.keys(data).filter((key) => typeof data[key] === 'string'),
  );
  return patch(configMap, { data });
}

/** Merges fields into the workload's pod spec. */
export function patchPod(workload: Shipped, spec: Fields): Edit {
  return patch(workload, nestAt([...podTemplatePath(workload.facts)!, 'spec'], spec));
}

export function mainContainer({ facts }: Shipped): { readonly name: string; readonly image: string } {
  const { name, image = '' } = facts.pod!.containers.find(({ init }) => !init)!;
  return { name, image };
}

/** Goes by the tag of its first container's image. */
export const runsOlderThan = (workload: Shipped, version: string): boolean =>
  isOlder(tagOf(mainContainer(workload).image), version);

export function patchContainer(workload: Shipped, fields: Fields, name = mainContainer(workload).name): Edit {
  const isInit = workload.facts.pod!.containers.some((each) => each.init && each.name === name);
  return patchPod(workload, { [isInit ? 'initContainers' : 'containers']: [{ name, ...fields }] });
}

/** A literal, a key of a Secret, or null to remove the variable. */
export type EnvValue = string | { readonly name: string; readonly key: string } | null;

/** Sets variables of the workload's first container, whichever way upstream set them. */
export function setEnv(workload: Shipped, variables: Readonly<Record<string, EnvValue>>, container?: string): Edit {
  const env = Object.entries(variables).map(([name, value]) => {
    if (value === null) return { name, $patch: 'delete' };
    if (typeof value === 'string') return { name, value: literalEnvValue(value), valueFrom: null };
    return { name, value: null, valueFrom: { configMapKeyRef: null, secretKeyRef: value } };
  });
  return patchContainer(workload, { env }, container);
}

/** Gives each variable that reads a key of upstream's Secret the value listed for that key. */
export function redirectReaders(
  release: Shipment,
  secret: Shipped,
  values: Readonly<Record<string, EnvValue>>,
): Edit[] {
  requireKeys(secret, Object.keys(values));
  return release.objects.flatMap((workload) => {
    const reads = (workload.facts.references ?? [])
      .filter(({ to, slot, key }) => to === secret.key && slot.startsWith('env:') && Object.hasOwn(values, key!))
      .map(({ slot, key }) => ({ steps: slot.split(':'), value: values[key!]! }));
    return [...new Set(reads.map(({ steps }) => steps[1]))].map((container) => {
      const own = reads.filter(({ steps }) => steps[1] === container);
      return setEnv(workload, Object.fromEntries(own.map(({ steps, value }) => [steps[2]!, value])), container);
    });
  });
}

/** The patch, unless a setting removes `other`. */
export const whileInstalled = (other: Shipped, edit: Edit): Edit =>
  edit.type === 'patch' ? { ...edit, alongside: other } : edit;

/** The name of the workload's ServiceAccount. */
export function accountOf({ facts }: Shipped): string {
  const account = facts.references?.find(({ slot }) => slot === 'serviceAccount')?.to;
  return account ? parseKey(account).name : 'default';
}

/** What Istio calls the workload's pods. */
export const principalOf = (workload: Shipped): string =>
  `cluster.local/ns/${workload.facts.namespace}/sa/${accountOf(workload)}`;

/** Has the mesh refuse these requests to the workload, whatever another policy allows, but for those of `except`. */
export function deny(
  workload: Shipped,
  what: string,
  operation: AuthorizationPolicySpecRulesToOperation,
  except?: string[],
): Edit {
  const { name, namespace, selector } = workload.facts;
  return beside(workload, (scope) => {
    const { AuthorizationPolicy, AuthorizationPolicySpecAction } = bindings.authorizationPolicy();
    new AuthorizationPolicy(scope, what, {
      metadata: { name: `${name}-deny-${what}`, namespace },
      spec: {
        action: AuthorizationPolicySpecAction.DENY,
        selector: { matchLabels: selector },
        rules: [{ from: except && [{ source: { notPrincipals: except } }], to: [{ operation }] }],
      },
    });
  });
}
