import { listAt, recordAt, textAt, valueAt } from '../manifest';
import { sortBy } from '../../util/collections';
import type { BuiltInSchemas, Schema } from './schema';

/** `apps.v1.Deployment` for `io.k8s.api.apps.v1.Deployment`. */
const shortName = (name: string): string => name.split('.').slice(-3).join('.');

/** The field names and types in a fresh API server's /openapi/v2, for the kinds that can be created. */
export function schemasFromOpenApi(document: unknown): BuiltInSchemas {
  const all = new Map(
    Object.entries(recordAt<unknown>(document, 'definitions') ?? {}).map(([name, schema]) => [shortName(name), schema]),
  );
  const used = new Set<string>();
  const use = (reference: string): string => {
    used.add(shortName(reference));
    return shortName(reference);
  };

  // `required` is left out: it lists fields that the API server fills in, such as a roleRef's apiGroup.
  const reduce = (schema: unknown): Schema | undefined => {
    if (schema === undefined) return undefined;
    const reference = textAt(schema, '$ref');
    if (reference) return { $ref: use(reference) };
    const [type, format] = [textAt(schema, 'type'), textAt(schema, 'format')];
    const properties = recordAt<unknown>(schema, 'properties');
    const additionalProperties = reduce(valueAt(schema, 'additionalProperties'));
    if (type === 'object' && !properties && !additionalProperties) return {};
    return {
      type,
      format: format === 'byte' || format === 'int-or-string' ? format : undefined,
      properties:
        properties && Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, reduce(inner)!])),
      additionalProperties,
      items: reduce(valueAt(schema, 'items')),
    };
  };

  const kinds = Object.values(recordAt<unknown>(document, 'paths') ?? {}).flatMap((path): [string, string][] => {
    const { group, version, kind } = recordAt(path, 'post', 'x-kubernetes-group-version-kind') ?? {};
    const body = listAt(path, 'post', 'parameters').find((parameter) => textAt(parameter, 'in') === 'body');
    const reference = textAt(body, 'schema', '$ref');
    return kind && reference ? [[`${group ? `${group}/` : ''}${version}/${kind}`, use(reference)]] : [];
  });
  const definitions: [string, Schema][] = [];
  for (const name of used)
    definitions.push([name, name.endsWith('.Quantity') ? { format: 'quantity' } : reduce(all.get(name))!]);
  return {
    version: /\d+\.\d+/.exec(textAt(document, 'info', 'version') ?? '')?.[0] ?? '',
    kinds: Object.fromEntries(sortBy(kinds, ([name]) => name)),
    definitions: Object.fromEntries(sortBy(definitions, ([name]) => name)),
  };
}
