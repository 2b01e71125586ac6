/** The part of Kubernetes' OpenAPI v3 that a type is made from. */
export interface OpenApiSchema {
  readonly $ref?: string;
  readonly allOf?: readonly OpenApiSchema[];
  readonly oneOf?: readonly OpenApiSchema[];
  readonly enum?: readonly string[];
  readonly type?: string;
  readonly items?: OpenApiSchema;
  readonly properties?: Readonly<Record<string, OpenApiSchema>>;
  readonly additionalProperties?: OpenApiSchema;
}

/** `AppsV1Deployment` for `io.k8s.api.apps.v1.Deployment`. */
const typeName = (name: string): string =>
  name
    .split('.')
    .slice(-3)
    .map((part) => part[0]!.toUpperCase() + part.slice(1))
    .join('');

/**
 * TypeScript for the `roots` and all that they refer to, one line for each. It is meant for patches, so every field is
 * optional and `status` is left out.
 */
export function typesFromOpenApi(schemas: Readonly<Record<string, OpenApiSchema>>, roots: readonly string[]): string {
  const used = new Set<string>();
  const use = (name: string): string => {
    if (!schemas[name]) throw new Error(`The API server does not define ${name}.`);
    used.add(name);
    return typeName(name);
  };

  const typeOf = (schema: OpenApiSchema): string => {
    if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
    if (schema.$ref) return use(schema.$ref.split('/').at(-1)!);
    if (schema.allOf) return schema.allOf.map(typeOf).join(' & ');
    if (schema.oneOf) return schema.oneOf.map(typeOf).join(' | ');
    if (schema.items) return `Array<${typeOf(schema.items)}>`;
    if (schema.properties) {
      const fields = Object.entries(schema.properties).filter(([name]) => name !== 'status');
      return `{ ${fields.map(([name, field]) => `${name}?: ${typeOf(field)}`).join('; ')} }`;
    }
    if (schema.type === 'object') return `Record<string, ${typeOf(schema.additionalProperties ?? {})}>`;
    return schema.type === 'integer' ? 'number' : (schema.type ?? 'unknown');
  };

  const kinds = roots.map((name) => `  ${name.split('.').at(-1)}: ${use(name)};\n`);
  const types: string[] = [];
  // The set grows while it is walked.
  for (const name of used) types.push(`export type ${typeName(name)} = ${typeOf(schemas[name]!)};\n`);
  return `export interface BuiltInKinds {\n${kinds.sort().join('')}}\n\n${types.sort().join('')}`;
}
