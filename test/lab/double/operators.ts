import type { KubeObject } from '../api';
import type { World } from './world';

export function minimalCrd(kind: string, group: string, scope = 'Namespaced'): KubeObject {
  const plural = `${kind.toLowerCase().replace(/y$/, 'ie')}s`;
  const versions = ['v1', 'v1beta1'].map((name) => ({
    name,
    served: true,
    storage: name === 'v1',
    subresources: { status: {} },
    schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
  }));
  const annotations = { 'api-approved.kubernetes.io': 'unapproved, for tests' };
  return {
    metadata: { name: `${plural}.${group}`, annotations },
    spec: { group, scope, names: { kind, plural }, versions },
  };
}

/** Has the API server store these kinds, given as `Kind.group`. Nothing acts on them. */
export async function defineKinds(world: World, kinds: readonly string[]): Promise<void> {
  for (const [kind, ...group] of kinds.map((each) => each.split('.')))
    await world.client('operators').create(world.crds.resource, minimalCrd(kind!, group.join('.')));
}
