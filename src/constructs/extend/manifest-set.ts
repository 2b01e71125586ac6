import { isDeepStrictEqual } from 'node:util';
import type { Construct } from 'constructs';
import { declaredId, displayKey, groupKindOf, keyOf, withoutHashSuffix } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import { Component } from '../component';
import { append } from '../../util/collections';
import { didYouMean, UserError } from '../../util/errors';
import { withFixedNames } from './fixed-names';
import { helmStepOf, type HelmStep, isWorkload, runsOnce, withoutHelmHook } from './helm-hooks';
import { ManifestObject } from './manifest-object';

interface Member extends HelmStep {
  readonly manifest: Manifest;
  readonly object: ManifestObject;
}

const placeOf = (name: string, namespace: string | undefined): string => JSON.stringify([name, namespace]);

/** A component whose objects were read from somewhere. From then on they are ordinary cdk8s objects. */
export abstract class ManifestSet extends Component {
  private readonly created: readonly ManifestObject[];
  private readonly byName = new Map<string, ManifestObject[]>();

  /** `namespace` is for the objects that name none; without it they get their layer's. */
  protected constructor(scope: Construct, id: string, manifests: readonly Manifest[], namespace?: string) {
    super(scope, id);
    const placed = withFixedNames(manifests).map((manifest) => ({
      ...manifest,
      metadata: { ...manifest.metadata, namespace: manifest.metadata.namespace || namespace },
    }));
    const members = this.withoutRepeats(placed).flatMap((manifest) => {
      const step = helmStepOf(manifest);
      return step ? { ...step, manifest, object: new ManifestObject(this, withoutHelmHook(manifest, step)) } : [];
    });
    if (members.length === 0) throw new UserError(`${this.node.path} has no objects. Check its props, or remove it.`);
    this.created = members.map(({ object }) => object);
    for (const object of this.created) {
      for (const name of new Set([object.name, withoutHashSuffix(object)])) {
        for (const namespace of new Set([undefined, object.metadata.namespace]))
          append(this.byName, placeOf(name, namespace), object);
      }
    }
    orderHooks(members);
  }

  /** Those that have not been removed. */
  get objects(): ManifestObject[] {
    return this.created.filter((object) => this.has(object));
  }

  /** One object, to patch, order or remove. An unknown or ambiguous one is an error. */
  object(kind: string, name: string, where: { readonly namespace?: string } = {}): ManifestObject {
    const found = (this.byName.get(placeOf(name, where.namespace)) ?? []).filter(
      (object) =>
        this.has(object) && [object.kind, groupKindOf({ kind: object.kind, group: object.apiGroup })].includes(kind),
    );
    if (found.length === 1) return found[0]!;
    const wanted = `${kind}/${name}`;
    if (found.length > 1)
      throw new UserError(`${this.node.path} has several ${wanted}. Also give its namespace, or its kind's group.`);
    const names = this.objects.map((object) => `${object.kind}/${object.name}`);
    throw new UserError(
      `${this.node.path} has no ${wanted}${where.namespace ? ` in ${where.namespace}.` : `.${didYouMean(wanted, names)}`}`,
    );
  }

  private has(object: ManifestObject): boolean {
    return this.node.tryFindChild(object.node.id) === object;
  }

  private withoutRepeats(manifests: readonly Manifest[]): Manifest[] {
    return [...Map.groupBy(manifests, (manifest) => keyOf(declaredId(manifest)))].map(([key, [first, ...others]]) => {
      if (others.every((other) => isDeepStrictEqual(other, first))) return first!;
      throw new UserError(`${this.node.path} defines ${displayKey(key)} twice, and differently. Remove one.`);
    });
  }
}

/** As in Helm: hooks run one at a time, by weight and name. Workloads wait for those before; those after, for all. */
function orderHooks(members: readonly Member[]): void {
  const hooks = members
    .filter(({ step, manifest }) => step !== 0 && runsOnce(manifest))
    .sort((a, b) => a.step - b.step || a.weight - b.weight || (a.object.name < b.object.name ? -1 : 1));
  const jobs = hooks.map(({ object }) => object);
  jobs.forEach((job, index) => job.addDependency(...jobs.slice(0, index)));

  const before = hooks.filter(({ step }) => step < 0).map(({ object }) => object);
  for (const { step, manifest, object } of members) {
    if (step === 0 && isWorkload(manifest)) object.addDependency(...before);
    // A hook may need what no reference leads to, such as the Role of its ServiceAccount.
    if (step !== 0 && isWorkload(manifest)) continue;
    for (const hook of hooks) if (hook.step >= step) hook.object.addDependency(object);
  }
}
