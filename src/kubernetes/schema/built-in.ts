import schemas from '../../../imports/kubernetes-schemas.json';
import type { Manifest } from '../manifest';
import type { BuiltInSchemas, Schema } from './schema';

export const BUILT_IN: BuiltInSchemas = schemas;

export function builtInSchema({ apiVersion, kind }: Pick<Manifest, 'apiVersion' | 'kind'>): Schema | undefined {
  const name = BUILT_IN.kinds[`${apiVersion}/${kind}`];
  return name ? { $ref: name } : undefined;
}
