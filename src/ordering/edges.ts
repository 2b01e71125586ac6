import type { Reference } from '../kubernetes/facts';
import { displayKey, makeKey } from '../kubernetes/identity';
import { isKnativeWebhook, isMeshNodeAgent, isSidecarInjector, isWrittenByMesh } from '../kubernetes/special-cases';
import { append } from '../util/collections';
import type { Edge } from './graph';
import { Interception } from './interception';
import type { ObjectIndex, Subject } from './object-index';

/** `by-kind` starts each kind at its floor, from 1 to 9. `compact` uses the fewest waves that the dependencies allow. */
export type WaveMode = 'by-kind' | 'compact';

export type EdgeRule = 'namespace' | 'crd' | 'reference' | 'database' | 'mesh' | 'webhook' | 'user';

export interface Dependency extends Edge {
  readonly rule: EdgeRule;
  /** It orders objects of one layer. `from` also works when `to` arrives with a later layer. */
  readonly optional?: boolean;
}

/** Every ordering constraint that the objects themselves imply. Without a `mode`, only those that both modes keep. */
export function findDependencies(index: ObjectIndex, mode?: WaveMode): Dependency[] {
  const startup = index.all.flatMap((subject) => [
    ...containerEdges(subject, index),
    ...referenceEdges(subject, index, mode),
  ]);
  const interception = new Interception(index);
  const needs = [...startup, ...databaseEdges(index, mode), ...awaitedEdges(index), ...meshEdges(index, interception)];
  return [...needs, ...webhookEdges(index, interception, needs, mode)];
}

function dependency(
  from: Subject,
  relation: Edge['relation'],
  to: Subject,
  rule: EdgeRule,
  reason: string,
  optional?: boolean,
): Dependency {
  return { from: from.key, to: to.key, relation, reason, rule, optional };
}

/** An object comes after its Namespace and its CRD. */
function containerEdges(subject: Subject, index: ObjectIndex): Dependency[] {
  const { namespace } = subject.facts;
  const [home] = namespace ? index.sourcesOf(`Namespace/${namespace}`) : [];
  const crd = index.crdOf(subject.facts);
  return [
    ...(home ? [dependency(subject, 'after', home, 'namespace', 'it lives in this namespace')] : []),
    ...(crd ? [dependency(subject, 'after', crd, 'crd', 'this CRD defines its kind')] : []),
  ];
}

function referenceEdges(subject: Subject, index: ObjectIndex, mode: WaveMode | undefined): Dependency[] {
  const seen = new Set([subject.key]);
  // Required references first, so that an optional one to the same object does not hide them.
  const references = (subject.facts.references ?? []).toSorted(
    (a, b) => Number(a.optional ?? 0) - Number(b.optional ?? 0),
  );
  return references.flatMap((reference) =>
    [...index.sourcesOf(reference.to), ...index.workloadsBehind(reference.to)]
      .filter(({ key }) => !seen.has(key) && seen.add(key))
      .map((source) => {
        // Beside istiod, a pod that mounts its certificate would make their wave last two rounds of pods.
        const waitsForPods =
          mode === 'compact' && subject.author === 'upstream' && isWrittenByMesh(reference.to) && source.facts.pod;
        const relation = waitsForPods ? 'after' : 'no earlier than';
        return dependency(subject, relation, source, 'reference', reasonFor(reference, source), reference.optional);
      }),
  );
}

function reasonFor({ slot, to }: Reference, source: Subject): string {
  const use = slot.startsWith('volume') ? 'it mounts' : slot.startsWith('env') ? 'it reads' : `its ${slot} names`;
  return source.key === to ? `${use} this ${source.facts.kind}` : `${use} ${displayKey(to)}, which this provides`;
}

function keysUsedBy({ facts }: Subject, kind: string): string[] {
  return (facts.references ?? []).map(({ to }) => to).filter((key) => key.startsWith(`${kind}/`));
}

function isStateful(subject: Subject): boolean {
  const { kind } = subject.facts;
  return kind === 'StatefulSet' || (kind === 'Deployment' && keysUsedBy(subject, 'PersistentVolumeClaim').length > 0);
}

/** The workloads of its own component that it has the host name of. */
function serversNamedBy({ facts: { namespace, pod }, component }: Subject, index: ObjectIndex): Subject[] {
  return (pod?.hosts ?? [])
    .flatMap((host) => index.workloadsBehind(makeKey('Service', namespace, host)))
    .filter((server) => server.component === component && server.author !== 'program');
}

/**
 * A database is a workload of the same component that keeps data, and whose host name the client has. Upstream's
 * are also known by their credentials. That is a guess, so it is never made for what a program adds.
 */
function databaseEdges(index: ObjectIndex, mode: WaveMode | undefined): Dependency[] {
  const workloads = index.all.filter(({ facts, author }) => facts.pod && author !== 'program');
  const serverBySecret = new Map<string, Subject[]>();
  for (const server of workloads.filter((each) => each.author === 'upstream' && isStateful(each))) {
    for (const secret of credentialsOf(server)) append(serverBySecret, secret, server);
  }
  return workloads
    .filter((client) => !isStateful(client))
    .flatMap((client) => {
      const sharing = credentialsOf(client)
        .flatMap((secret) => serverBySecret.get(secret) ?? [])
        .filter(({ component }) => component === client.component);
      // Upstream starts its clients beside their databases, and they keep trying. That saves a round of pods.
      const relation = client.author === 'upstream' && mode !== 'by-kind' ? 'no earlier than' : 'after';
      return [...new Set([...serversNamedBy(client, index).filter(isStateful), ...sharing])].map((server) =>
        dependency(client, relation, server, 'database', 'this is its database', true),
      );
    });
}

/** Upstream's init containers wait for the servers that their pod names. In an earlier wave they would for ever. */
function awaitedEdges(index: ObjectIndex): Dependency[] {
  return index.all
    .filter(({ author, facts }) => author === 'upstream' && facts.pod?.containers.some(({ init }) => init))
    .flatMap((client) =>
      serversNamedBy(client, index)
        .filter((server) => server !== client && !isStateful(server))
        .map((server) => dependency(client, 'no earlier than', server, 'reference', 'it waits for this as it starts')),
    );
}

function credentialsOf({ facts }: Subject): string[] {
  const read = (facts.references ?? []).filter(({ slot, to }) => slot.startsWith('env') && to.startsWith('Secret/'));
  return read.map(({ to }) => to);
}

/** The sidecar injector is a webhook like any other. This adds the node agents, which no object mentions. */
function meshEdges(index: ObjectIndex, interception: Interception): Dependency[] {
  const agents = index.all.filter(({ facts }) => isMeshNodeAgent(facts));
  if (agents.length === 0) return [];
  const isAmbient = ({ facts }: Subject): boolean =>
    ({ ...index.namespaceLabels(facts.namespace ?? ''), ...facts.pod?.labels })['istio.io/dataplane-mode'] ===
    'ambient';
  return index.all
    .filter((subject) => subject.facts.pod && !agents.includes(subject))
    .filter((workload) => interception.injectorOf(workload) ?? isAmbient(workload))
    .flatMap((workload) =>
      agents.map((agent) => dependency(workload, 'after', agent, 'mesh', 'this connects its pods to the mesh')),
    );
}

function webhookEdges(
  index: ObjectIndex,
  interception: Interception,
  needs: readonly Dependency[],
  mode: WaveMode | undefined,
): Dependency[] {
  const neededToStart = startupNeeds(needs);
  const edges = new Map<string, Dependency>();
  const add = (...args: Parameters<typeof dependency>): void => {
    const edge = dependency(...args);
    if (edge.from !== edge.to) edges.set(`${edge.from} ${edge.to} ${edge.relation}`, edge);
  };
  const serversOf = (service: string | undefined): Subject[] => [
    ...index.sourcesOf(service ?? ''),
    ...index.workloadsBehind(service),
  ];

  for (const subject of index.all) {
    for (const { service } of subject.facts.webhooks ?? []) {
      for (const server of serversOf(service))
        add(subject, 'no earlier than', server, 'webhook', 'this serves its webhook', true);
    }
    const crd = index.crdOf(subject.facts);
    const converters = (crd?.facts.crd?.served.length ?? 0) > 1 ? serversOf(crd?.facts.crd?.conversionService) : [];
    for (const server of converters) add(subject, 'after', server, 'webhook', 'this converts between its versions');

    for (const { configuration, webhook } of interception.of(subject)) {
      const servers = serversOf(webhook.service);
      if (servers.some(({ key }) => neededToStart(key).has(subject.key))) {
        if (!webhook.failsOpen)
          add(
            configuration,
            'after',
            subject,
            'webhook',
            'its webhook would refuse this, which its own server needs',
            true,
          );
        continue;
      }
      // Knative's own object need not wait a round of pods for Knative's webhook, if it goes first.
      const isOwn = subject.author === 'upstream' && subject.component === configuration.component;
      if (isOwn && isKnativeWebhook(webhook) && mode !== 'by-kind') {
        if (mode) add(configuration, 'after', subject, 'webhook', 'its webhook would hold this up', true);
        continue;
      }
      const injects = isSidecarInjector(webhook);
      const reason = injects ? 'its pods get their sidecar from this' : `the webhook ${webhook.name} admits it`;
      // A general policy webhook may arrive later. An operator's own, and the injector, may not.
      const optional = !injects && crd?.component !== configuration.component;
      for (const target of [configuration, ...servers])
        add(subject, 'after', target, injects ? 'mesh' : 'webhook', reason, optional);
    }
  }
  return [...edges.values()];
}

/** For a key, itself and all that it needs, directly or not. */
function startupNeeds(needs: readonly Dependency[]): (key: string) => ReadonlySet<string> {
  const direct = new Map<string, string[]>();
  for (const { from, to } of needs) append(direct, from, to);
  const closures = new Map<string, Set<string>>();
  return (key) => {
    let closure = closures.get(key);
    if (!closure) {
      closures.set(key, (closure = new Set([key])));
      for (const member of closure) for (const next of direct.get(member) ?? []) closure.add(next);
    }
    return closure;
  };
}
