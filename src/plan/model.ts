import { isDeepStrictEqual } from 'node:util';
import { holdsData } from '../argocd/annotations';
import type { ProjectSpec } from '../argocd/project';
import { hasInvalidWave, hookIn, phasesIn, SYNC_WAVE, waveIn } from '../argocd/sync-settings';
import type { PlannedImage } from '../dist/plan';
import type { CredentialServer, Login } from '../kubernetes/credentials';
import { extractFacts } from '../kubernetes/extract';
import type { ObjectFacts } from '../kubernetes/facts';
import { displayKey, keyOf } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import type { Patch } from '../kubernetes/patches';
import type { Scopes } from '../kubernetes/scopes';
import { sizeProblem } from '../kubernetes/size-limits';
import type { Subject } from '../ordering/object-index';
import type { LayerRef, Placed, UserDependency } from '../ordering/order';
import type { Build, CatalogObject } from '../upstream/catalog';
import type { UpstreamComponent } from '../upstream/shipped';
import { UserError } from '../util/errors';
import type { Declared } from './credentials';

/** One Argo CD Application. */
export interface ModelLayer extends LayerRef {
  readonly namespace: string;
  readonly project: ProjectSpec;
}

/** The project of the layers that hold an installation's profiles. */
export const accessProjectName = (installation: string): string => `${installation}-profiles`;

/** Where an object is installed, and who asks for it. */
export interface Home {
  readonly layer: ModelLayer;
  readonly component: string;
  /** The path of its construct, or the name of a setting or a repair. */
  readonly origin: string;
}

/** One of upstream's objects. Its body is never loaded: kustomize applies the patches. */
export interface Overlaid {
  readonly build: Build;
  readonly original: CatalogObject;
  readonly patches: readonly Patch[];
}

export type ModelObject = Omit<Placed, 'layer'> &
  Home & { readonly images: readonly PlannedImage[] } & (
    | { readonly upstream: Overlaid; readonly manifest?: never }
    | { readonly manifest: Manifest; readonly upstream?: never }
  );

/** All that an installation holds, before it is ordered. */
export interface Model {
  readonly objects: readonly ModelObject[];
  /** Upstream's objects as it ships them, also those that are removed. */
  readonly shipped: readonly Subject[];
  readonly dependencies: readonly UserDependency[];
  /** ConfigMaps that a workload reads through the API as it starts, which its pod template does not show. */
  readonly readAtStart: readonly { readonly by: string; readonly to: string }[];
  /** The components that the cluster already runs. */
  readonly external: readonly UpstreamComponent[];
  /** The Secrets that must be in the cluster. */
  readonly credentials: readonly Declared<ModelLayer>[];
  readonly logins: readonly Login[];
  /** By the key of the Secret. */
  readonly servers?: ReadonlyMap<string, CredentialServer>;
}

export const EMPTY_MODEL: Model = {
  objects: [],
  shipped: [],
  dependencies: [],
  readAtStart: [],
  external: [],
  credentials: [],
  logins: [],
};

export function addedObject(written: Manifest, scopes: Scopes, home: Home): ModelObject {
  // A Chart stamps its namespace on cluster-scoped objects too.
  const id = scopes.idOf(written, home.layer.namespace);
  if (typeof id.name !== 'string' || !/^[^/%]+$/.test(id.name)) {
    throw new UserError(
      `${home.origin}: "${id.name}" cannot be the name of a ${id.kind}. Give it text without "/" or "%".`,
    );
  }
  const tooLarge = sizeProblem(id.kind, written);
  if (tooLarge) throw new UserError(`${home.origin}: ${tooLarge}`);
  const manifest = { ...written, metadata: { ...written.metadata, namespace: id.namespace } };
  return { ...placed(extractFacts(id, manifest), home), author: 'program', manifest };
}

export function upstreamObject(upstream: Overlaid, facts: ObjectFacts, home: Home): ModelObject {
  return { ...placed(facts, home), author: 'upstream', upstream };
}

/** Throws for a wave or a hook that the object cannot have. */
export function checkOrderAnnotations(facts: ObjectFacts, origin: string): void {
  const { annotations } = facts;
  if (hasInvalidWave(annotations)) {
    throw new UserError(
      `${origin}: "${annotations![SYNC_WAVE]}" cannot be a sync wave. Use a whole number, or drop the annotation.`,
    );
  }
  if (annotations && phasesIn(annotations).length > 0 && holdsData(facts)) {
    throw new UserError(
      `${origin}: a ${facts.kind} cannot be a hook, as Argo CD deletes hooks at every sync. Give it an early wave.`,
    );
  }
}

function placed(facts: ObjectFacts, { layer, component, origin }: Home): Omit<ModelObject, 'upstream' | 'manifest'> {
  checkOrderAnnotations(facts, origin);
  const { annotations } = facts;
  const [hook, pin] = [annotations && hookIn(annotations), waveIn(annotations)];
  return { key: keyOf(facts), facts, layer, component, origin, hook, pin, images: [] };
}

function areIdentical(a: ModelObject, b: ModelObject): boolean {
  if (!a.upstream || !b.upstream) return isDeepStrictEqual(a.manifest, b.manifest);
  return (
    (a.upstream.original.twins?.includes(b.upstream.build.name) ?? false) &&
    isDeepStrictEqual(a.upstream.patches, b.upstream.patches)
  );
}

/** Of identical objects, the one in the earliest layer stays. */
function withoutDuplicates(objects: Iterable<ModelObject>): ModelObject[] {
  const byKey = new Map<string, ModelObject>();
  for (const object of objects) {
    const first = byKey.get(object.key);
    if (first && !areIdentical(first, object)) {
      const fix =
        first.upstream || object.upstream ? "Patch upstream's, or remove() it first." : 'Rename one, or remove it.';
      throw new UserError(
        `${displayKey(object.key)} is defined twice, and differently:\n  ${first.origin}\n  ${object.origin}\n${fix}`,
      );
    }
    if (!first || object.layer.wave < first.layer.wave) byKey.set(object.key, object);
  }
  return [...byKey.values()];
}

/** The model with each object once, and without dependencies on objects that it does not have. */
export function settled(model: Model): Model {
  const objects = withoutDuplicates(model.objects);
  const keys = new Set(objects.map(({ key }) => key));
  const present = (some: readonly string[]): string[] => some.filter((key) => keys.has(key));
  const dependencies = model.dependencies
    .map((each) => ({ ...each, dependents: present(each.dependents), prerequisites: present(each.prerequisites) }))
    .filter(({ dependents, prerequisites }) => dependents.length > 0 && prerequisites.length > 0);
  return { ...model, objects, dependencies };
}
