import { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { definedKinds } from '../kubernetes/extract';
import type { Manifest } from '../kubernetes/manifest';
import { Scopes } from '../kubernetes/scopes';
import { addedObject, type Model, type ModelObject } from '../plan/model';
import { messageOf, UserError } from '../util/errors';
import { Component } from './component';
import { dependenciesIn } from './dependencies';
import { Layer } from './layer';
import { UpstreamObject } from './upstream-object';

/** The component of added objects that are in none. */
const LOOSE_COMPONENT = 'added';

/**
 * `base` with the objects of the construct tree in place of its own. It never asks cdk8s for an order, which takes
 * exponential time.
 */
export function collect(root: IConstruct, base: Model): Model {
  const constructs = root.node.findAll();
  const added = constructs.filter(ApiObject.isApiObject).map((construct) => ({
    construct,
    manifest: manifestOf(construct),
  }));
  const scopes = new Scopes([
    ...base.external.flatMap(({ objects }) => objects.flatMap(({ crd }) => crd ?? [])),
    ...base.shipped.flatMap(({ facts }) => facts.crd ?? []),
    ...definedKinds(added.map(({ manifest }) => manifest)),
  ]);

  const byConstruct = new Map<IConstruct, ModelObject>();
  for (const handle of constructs.filter((construct) => construct instanceof UpstreamObject)) {
    const object = handle.edited();
    if (object) byConstruct.set(handle, object);
  }
  for (const { construct, manifest } of added) {
    const component = construct.node.scopes.findLast((scope) => scope instanceof Component)?.node.id ?? LOOSE_COMPONENT;
    byConstruct.set(
      construct,
      addedObject(manifest, scopes, { layer: layerOf(construct), component, origin: construct.node.path }),
    );
  }
  const isPresent = (construct: IConstruct): boolean => !(construct instanceof UpstreamObject && construct.isForeseen);
  return {
    ...base,
    objects: [...byConstruct].filter(([construct]) => isPresent(construct)).map(([, object]) => object),
    dependencies: [...base.dependencies, ...dependenciesIn(root, byConstruct)],
  };
}

/** The error of a failing JSON patch quotes the whole object after its first line, and the object may be a Secret. */
function manifestOf(construct: ApiObject): Manifest {
  try {
    return construct.toJson() as Manifest;
  } catch (error) {
    if (error instanceof UserError) throw error;
    const [reason] = messageOf(error)
      .replace(/^Failed serializing .*?': /, '')
      .split('\n');
    throw new UserError(
      `${construct.node.path} cannot be written: ${reason}. Check its values, and the paths of its JSON patches.`,
    );
  }
}

function layerOf(construct: IConstruct): Layer {
  const layer = construct.node.scopes.findLast((scope): scope is Layer => scope instanceof Layer);
  if (layer) return layer;
  throw new UserError(
    `${construct.node.path} is in no layer. Create it inside one, such as kubeflow.layers.extensions.`,
  );
}
