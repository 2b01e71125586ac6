import { nonEmpty, sortedUnique } from '../util/collections';
import { mergeMaps } from '../util/merge';
import { extractFacts } from './extract';
import { apiVersionOf, type ContainerFacts, type GuardFacts, type ObjectFacts, type PodFacts } from './facts';
import { parsePointer } from './field-paths';
import { plainStep } from './image-sites';
import { listAt, type Manifest, textAt, valueAt } from './manifest';
import { containersOf, podTemplatePath } from './pods';
import { webhooksAfterPatch } from './webhook-patches';

export interface JsonPatchOperation {
  readonly op: 'add' | 'remove' | 'replace' | 'move' | 'copy' | 'test';
  readonly path: string;
  readonly from?: string;
  readonly value?: unknown;
}

/** A change to an upstream object. kustomize evaluates it; planning only follows what it does to the facts. */
export type PatchBody =
  | {
      readonly type: 'merge';
      readonly merge: Readonly<Record<string, unknown>>;
      /** Its images are upstream's, so repairs apply to them. */
      readonly borrowsImages?: true;
    }
  | { readonly type: 'json'; readonly operations: readonly JsonPatchOperation[] }
  /** Sets a value inside the JSON or YAML text of a field. `fieldPath` is in the syntax of kustomize's `replacements`. */
  | {
      readonly type: 'embedded';
      readonly fieldPath: string;
      readonly value: string | object;
      /** For text that does not parse: the value replaces this one of the field's space-separated words. */
      readonly word?: number;
    };

export type Patch = PatchBody & {
  /** The setting or construct that asked for it. */
  readonly origin: string;
  /** The program made it through a handle, so it comes after those of settings and wins. */
  readonly byProgram?: true;
};

export function factsAfterPatch(facts: ObjectFacts, patch: PatchBody): ObjectFacts {
  if (patch.type === 'embedded')
    return { ...facts, bytes: facts.bytes + Buffer.byteLength(JSON.stringify(patch.value)) };
  const after =
    patch.type === 'merge'
      ? factsAfterMerge(facts, patch.merge)
      : patch.operations.reduce((current, operation) => factsAfterMerge(current, asMerge(current, operation)), facts);
  return facts.webhooks ? { ...after, webhooks: webhooksAfterPatch(facts.webhooks, patch) } : after;
}

function factsAfterMerge(facts: ObjectFacts, merge: Readonly<Record<string, unknown>>): ObjectFacts {
  const partial = { metadata: {}, ...merge, apiVersion: apiVersionOf(facts), kind: facts.kind } as Manifest;
  const added = extractFacts(facts, partial);
  const template = valueAt(merge, ...(podTemplatePath(facts) ?? []));
  const replaced = new Set([...(added.references ?? []).map(({ slot }) => slot), ...clearedSlots(template)]);
  const goneContainers = containersOf(template).filter(isDeletion).map(nameOf);
  const kept = (facts.references ?? []).filter(
    ({ slot }) => !replaced.has(slot) && !(slot.startsWith('env') && goneContainers.includes(slot.split(':')[1]!)),
  );
  const keys = sortedUnique([...(facts.keys ?? []), ...(added.keys ?? [])]);
  return {
    ...facts,
    // An upper bound: an object wrongly taken for large is only applied server-side.
    bytes: facts.bytes + added.bytes,
    labels: overlaid(facts.labels, added.labels),
    annotations: overlaid(facts.annotations, added.annotations),
    references: nonEmpty([...kept, ...(added.references ?? [])]),
    provides: added.provides ?? facts.provides,
    keys: nonEmpty(keys.filter((key) => valueAt(merge, 'data', key) !== null)),
    filledFrom: added.filledFrom ?? facts.filledFrom,
    replicas: valueAt(merge, 'spec', 'replicas') === null ? undefined : (added.replicas ?? facts.replicas),
    selector: overlaid(facts.selector, added.selector),
    targetPorts: overlaid(facts.targetPorts, added.targetPorts),
    guard: facts.guard && guardAfterMerge(facts.guard, added.guard, merge),
    pod: facts.pod && added.pod && mergePod(facts.pod, added.pod, goneContainers),
  };
}

/** A patch that touches the rules leaves open only what it says itself. */
function guardAfterMerge(base: GuardFacts, patch: GuardFacts | undefined, merge: unknown): GuardFacts | undefined {
  const hasRules = ['ingress', 'rules'].some((field) => valueAt(merge, 'spec', field) !== undefined);
  return patch && { pods: mergeMaps(base.pods, patch.pods), open: hasRules ? patch.open : base.open };
}

const nameOf = (item: unknown): string => textAt(item, 'name') ?? '';
const isDeletion = (item: unknown): boolean => textAt(item, '$patch') === 'delete';

/** The slots that a patch empties without putting another reference there. */
function clearedSlots(template: unknown): string[] {
  const isCleared = (item: unknown): boolean =>
    isDeletion(item) || Object.values(item as object).some((value) => value === null);
  const cleared = (items: readonly unknown[]): string[] => items.filter((item) => item && isCleared(item)).map(nameOf);
  return [
    ...['priorityClassName', 'imagePullSecrets'].filter((field) => valueAt(template, 'spec', field) === null),
    ...cleared(listAt(template, 'spec', 'volumes')).map((name) => `volume:${name}`),
    ...containersOf(template).flatMap((container) => [
      ...(valueAt(container, 'envFrom') === undefined ? [] : [`envFrom:${nameOf(container)}`]),
      ...cleared(listAt(container, 'env')).map((name) => `env:${nameOf(container)}:${name}`),
    ]),
  ];
}

type Values<T> = Readonly<Record<string, T>> | undefined;

function overlaid<T>(base: Values<T>, patch: Values<T>): Values<T> {
  return patch ? Object.fromEntries(Object.entries({ ...base, ...patch }).filter(([, value]) => value !== null)) : base;
}

function mergePod(base: PodFacts, patch: PodFacts, goneContainers: readonly string[]): PodFacts {
  const containers = new Map<string, ContainerFacts>(base.containers.map((container) => [container.name, container]));
  for (const container of patch.containers) {
    containers.set(container.name, { ...container, image: container.image ?? containers.get(container.name)?.image });
  }
  return {
    labels: overlaid(base.labels, patch.labels),
    refusesSidecar: patch.refusesSidecar ?? base.refusesSidecar,
    unmeshedPorts: patch.unmeshedPorts ?? base.unmeshedPorts,
    namedPorts: overlaid(base.namedPorts, patch.namedPorts),
    containers: [...containers.values()].filter(({ name }) => !goneContainers.includes(name)),
    hosts: nonEmpty(sortedUnique([...(base.hosts ?? []), ...(patch.hosts ?? [])])),
  };
}

/** The merge patch that says the same as a JSON patch operation, as far as the facts go. */
function asMerge(facts: ObjectFacts, { op, path, value }: JsonPatchOperation): Record<string, unknown> {
  if (op !== 'add' && op !== 'replace' && op !== 'remove') return {};
  const steps = parsePointer(path).map(plainStep);
  const wrap = (inner: unknown, step: string | number, depth: number): unknown => {
    if (typeof step === 'string') return { [step]: inner };
    const list = steps[depth - 1];
    const isContainerList = list === 'containers' || list === 'initContainers';
    if (!isContainerList) return [inner];
    const siblings = facts.pod?.containers.filter(({ init }) => Boolean(init) === (list === 'initContainers'));
    return [{ name: siblings?.[step]?.name, ...(inner === null ? { $patch: 'delete' } : (inner as object)) }];
  };
  return steps.reduceRight(wrap, op === 'remove' ? null : value) as Record<string, unknown>;
}
