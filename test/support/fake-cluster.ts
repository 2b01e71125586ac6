import { declaredId, groupKindOf } from '../../src/kubernetes/identity';

/** The reading half of `Kubectl`, over a list of objects. */
export function fakeCluster(objects: readonly any[]): any {
  const isA = (object: any, resource: string) => {
    const id = declaredId(object);
    const names = [id.kind, `${id.kind.replace(/y$/, 'ie')}s`].flatMap((kind) => [kind, groupKindOf({ ...id, kind })]);
    return names.some((name) => resource.toLowerCase().split(',').includes(name.toLowerCase()));
  };
  const list = async (resource: string, namespace?: string) =>
    objects.filter((object) => isA(object, resource) && (!namespace || object.metadata.namespace === namespace));
  return {
    context: 'fake',
    list,
    get: async (resource: string, names: string[], namespace?: string) =>
      (await list(resource, namespace)).filter(({ metadata }) => names.includes(metadata.name)),
  };
}

export const object = (
  apiVersion: string,
  kind: string,
  path: string,
  metadata: object = {},
  rest: object = {},
): any => {
  const [name, namespace] = path.split('/').reverse();
  return { apiVersion, kind, metadata: { name, namespace, ...metadata }, ...rest };
};

export const node = (labels: object = {}, kubeletVersion = 'v1.34.1', spec: object = {}, annotations: object = {}) =>
  object(
    'v1',
    'Node',
    'one',
    { labels: { 'kubernetes.io/arch': 'amd64', ...labels }, annotations },
    { spec, status: { nodeInfo: { kubeletVersion } } },
  );
