import { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { hookAnnotation, waveAnnotation } from '../order-annotations';
import type { Labels } from '../../kubernetes/manifest';
import type { Hook } from '../../ordering/order';
import { requireConstructs } from '../require-construct';
import { UpstreamObject } from '../upstream-object';
import { UserError } from '../../util/errors';

/** Pins an object, or every object now in a construct, to a wave of its layer. What depends on it moves along. */
export function setWave(construct: IConstruct, wave: number): void {
  requireConstructs('setWave', [construct]);
  annotateAll(construct, waveAnnotation(wave, construct.node.path));
}

/** Makes an object, or every object now in a construct, a hook that runs before or after each sync of its layer. */
export function setHook(construct: IConstruct, hook: Hook): void {
  requireConstructs('setHook', [construct]);
  annotateAll(construct, hookAnnotation(hook, construct.node.path));
}

function annotateAll(construct: IConstruct, annotations: Labels): void {
  const inside = construct.node.findAll();
  const added = inside.filter(ApiObject.isApiObject);
  const upstream = inside.filter((each) => each instanceof UpstreamObject).filter(({ removed }) => !removed);
  if (added.length + upstream.length === 0)
    throw new UserError(`${construct.node.path} holds no objects yet. Set its wave or hook after adding them.`);
  for (const object of upstream) object.annotate(annotations);
  for (const { metadata } of added) {
    for (const [name, value] of Object.entries(annotations)) metadata.addAnnotation(name, value);
  }
}
