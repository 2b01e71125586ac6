import { append, nonEmpty, sortedUnique } from '../util/collections';
import { mergeMaps } from '../util/merge';
import { extractFacts } from './extract';
import {
  apiVersionOf,
  type ContainerFacts,
  type GuardFacts,
  type ObjectFacts,
  type PodFacts,
  type Reference,
} from './facts';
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

/** Follows what patches do to an object's facts. Each takes time by its own size, however many came before. */
export class PatchedFacts {
  private rest: ObjectFacts;
  private readonly labels: Entries<string>;
  private readonly podLabels: Entries<string>;
  private readonly keys: Set<string>;
  private readonly hosts: Set<string>;
  private readonly references = new Set<Reference>();
  private readonly bySlot = new Map<string, Reference[]>();

  constructor(facts: ObjectFacts) {
    this.rest = facts;
    this.labels = new Entries(facts.labels);
    this.podLabels = new Entries(facts.pod?.labels);
    this.keys = new Set(facts.keys);
    this.hosts = new Set(facts.pod?.hosts);
    this.refer(facts.references);
  }

  /** The facts that can be had at no cost. */
  get outline(): FactsOutline {
    return this.rest;
  }

  get facts(): ObjectFacts {
    const { pod } = this.rest;
    return {
      ...this.rest,
      labels: this.labels.record,
      references: nonEmpty([...this.references]),
      keys: nonEmpty(sortedUnique(this.keys)),
      pod: pod && { ...pod, labels: this.podLabels.record, hosts: nonEmpty(sortedUnique(this.hosts)) },
    };
  }

  apply(patch: PatchBody): this {
    const { bytes, webhooks } = this.rest;
    if (patch.type === 'embedded') {
      this.rest = { ...this.rest, bytes: bytes + Buffer.byteLength(JSON.stringify(patch.value)) };
      return this;
    }
    if (patch.type === 'merge') this.merge(patch.merge);
    else for (const operation of patch.operations) this.merge(asMerge(this.rest, operation));
    if (webhooks) this.rest = { ...this.rest, webhooks: webhooksAfterPatch(webhooks, patch) };
    return this;
  }

  private merge(merge: Readonly<Record<string, unknown>>): void {
    const facts = this.rest;
    const partial = { metadata: {}, ...merge, apiVersion: apiVersionOf(facts), kind: facts.kind } as Manifest;
    const added = extractFacts(facts, partial);
    const template = valueAt(merge, ...(podTemplatePath(facts) ?? []));
    const goneContainers = containersOf(template).filter(isDeletion).map(nameOf);
    const goneSlots = goneContainers.flatMap((name) =>
      [...this.bySlot.keys()].filter((slot) => slot.startsWith('env') && slot.split(':')[1] === name),
    );
    for (const slot of [
      ...(added.references ?? []).map((each) => each.slot),
      ...clearedSlots(template),
      ...goneSlots,
    ]) {
      for (const reference of this.bySlot.get(slot) ?? []) this.references.delete(reference);
      this.bySlot.delete(slot);
    }
    this.refer(added.references);
    this.labels.overlay(added.labels);
    this.podLabels.overlay(added.pod?.labels);
    for (const host of added.pod?.hosts ?? []) this.hosts.add(host);
    for (const key of added.keys ?? []) {
      if (valueAt(merge, 'data', key) === null) this.keys.delete(key);
      else this.keys.add(key);
    }
    this.rest = {
      ...facts,
      // An upper bound: an object wrongly taken for large is only applied server-side.
      bytes: facts.bytes + added.bytes,
      annotations: overlaid(facts.annotations, added.annotations),
      provides: added.provides ?? facts.provides,
      filledFrom: added.filledFrom ?? facts.filledFrom,
      replicas: valueAt(merge, 'spec', 'replicas') === null ? undefined : (added.replicas ?? facts.replicas),
      selector: overlaid(facts.selector, added.selector),
      targetPorts: overlaid(facts.targetPorts, added.targetPorts),
      guard: facts.guard && guardAfterMerge(facts.guard, added.guard, merge),
      pod: facts.pod && added.pod && mergePod(facts.pod, added.pod, goneContainers),
    };
  }

  private refer(references: readonly Reference[] = []): void {
    for (const reference of references) {
      this.references.add(reference);
      append(this.bySlot, reference.slot, reference);
    }
  }
}

export type FactsOutline = Omit<ObjectFacts, 'labels' | 'references' | 'keys' | 'pod'> & {
  readonly pod?: Omit<PodFacts, 'labels' | 'hosts'>;
};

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

/** A map from which `null` deletes. */
class Entries<T> {
  private entries: Map<string, T> | undefined;

  constructor(values: Values<T>) {
    this.entries = values && new Map(Object.entries(values));
  }

  get record(): Values<T> {
    return this.entries && Object.fromEntries(this.entries);
  }

  overlay(patch: Values<T>): this {
    if (patch) this.entries ??= new Map();
    for (const [key, value] of Object.entries(patch ?? {})) {
      if (value === null) this.entries!.delete(key);
      else this.entries!.set(key, value);
    }
    return this;
  }
}

function overlaid<T>(base: Values<T>, patch: Values<T>): Values<T> {
  return patch ? new Entries(base).overlay(patch).record : base;
}

function mergePod(base: PodFacts, patch: PodFacts, goneContainers: readonly string[]): PodFacts {
  const containers = new Map<string, ContainerFacts>(base.containers.map((container) => [container.name, container]));
  for (const container of patch.containers) {
    containers.set(container.name, { ...container, image: container.image ?? containers.get(container.name)?.image });
  }
  return {
    refusesSidecar: patch.refusesSidecar ?? base.refusesSidecar,
    unmeshedPorts: patch.unmeshedPorts ?? base.unmeshedPorts,
    namedPorts: overlaid(base.namedPorts, patch.namedPorts),
    containers: [...containers.values()].filter(({ name }) => !goneContainers.includes(name)),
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
