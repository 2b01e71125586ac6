import type { ObjectFacts } from '../kubernetes/facts';
import { groupKindOf } from '../kubernetes/identity';
import type { Labels } from '../kubernetes/manifest';
import { hasLabels } from '../kubernetes/selectors';
import { isMeshControlPlane, isWrittenByMesh } from '../kubernetes/special-cases';
import { append, sortBy } from '../util/collections';

/** An object, as far as ordering cares. */
export interface Subject {
  readonly key: string;
  readonly facts: ObjectFacts;
  readonly component: string;
  /** Absent for plain manifests, of which nobody says. */
  readonly author?: 'upstream' | 'program';
}

/** What the Profiles controller puts on each namespace that it makes. */
const PROFILE_NAMESPACE_LABELS: Labels = {
  'istio-injection': 'enabled',
  'app.kubernetes.io/part-of': 'kubeflow-profile',
  'katib.kubeflow.org/metrics-collector-injection': 'enabled',
};

/** Answers the questions that the edge rules ask, each in constant time or in the size of its answer. */
export class ObjectIndex<T extends Subject = Subject> {
  readonly all: readonly T[];
  private readonly byKey = new Map<string, T>();
  private readonly providers = new Map<string, T>();
  private readonly crds = new Map<string, T>();
  private readonly workloadsByLabel = new Map<string, T[]>();
  private readonly meshControlPlane: T | undefined;

  constructor(subjects: Iterable<T>) {
    this.all = sortBy(subjects, ({ key }) => key);
    this.meshControlPlane = this.all.find(({ facts }) => isMeshControlPlane(facts));
    for (const subject of this.all) {
      const { provides = [], crd, pod, namespace } = subject.facts;
      this.byKey.set(subject.key, subject);
      for (const key of provides) this.providers.set(key, subject);
      if (crd) this.crds.set(crd.defines, subject);
      for (const label of Object.entries(pod?.labels ?? {}))
        append(this.workloadsByLabel, [namespace, label].join(), subject);
    }
  }

  get(key: string): T | undefined {
    return this.byKey.get(key);
  }

  /** The objects that must be there for `key` to exist and have its content: itself, and whatever makes it. */
  sourcesOf(key: string): T[] {
    const maker = this.providers.get(key) ?? (isWrittenByMesh(key) ? this.meshControlPlane : undefined);
    return [this.byKey.get(key), maker].filter((subject) => subject !== undefined);
  }

  crdOf(facts: ObjectFacts): T | undefined {
    return this.crds.get(groupKindOf(facts));
  }

  /** The long-running workloads whose pods a Service selects. */
  workloadsBehind(serviceKey: string | undefined): T[] {
    const { namespace, selector } = this.byKey.get(serviceKey ?? '')?.facts ?? {};
    const lists = Object.entries(selector ?? {}).map(
      (label) => this.workloadsByLabel.get([namespace, label].join()) ?? [],
    );
    const shortest = lists.sort((a, b) => a.length - b.length)[0] ?? [];
    return shortest.filter(({ facts }) => facts.group !== 'batch' && hasLabels(facts.pod?.labels, selector));
  }

  namespaceLabels(namespace: string): Labels {
    const [source] = this.sourcesOf(`Namespace/${namespace}`);
    const labels = source?.facts.kind === 'Profile' ? PROFILE_NAMESPACE_LABELS : source?.facts.labels;
    return { ...labels, 'kubernetes.io/metadata.name': namespace };
  }
}
