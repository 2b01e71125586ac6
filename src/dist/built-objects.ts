import { declaredId, keyOf, withoutHashSuffix } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import { DEFAULT_NAMESPACE } from '../kubernetes/scopes';
import { parseYaml } from '../kubernetes/yaml';
import { UserError } from '../util/errors';

/** The top-level blocks that hold an object's identity. kustomize indents all else, so no other line looks like them. */
const IDENTITY_BLOCKS = /(?<=^|\n)(?:apiVersion|kind|metadata):[^\n]*\n(?:(?: [^\n]*)?\n)*/g;

/** Reads an object's identity without parsing its body, which for a CRD is nearly all of it. */
export function headOf(yaml: string): Manifest {
  return parseYaml(yaml.match(IDENTITY_BLOCKS)?.join('') ?? '') as Manifest;
}

/** Splits what kustomize built for a component, and pairs each object's YAML with its key in the plan. */
export function matchBuiltObjects(
  component: string,
  output: string,
  plannedKeys: Iterable<string>,
): Map<string, string> {
  const missing = new Set(plannedKeys);
  const unplanned: string[] = [];
  const matched = new Map<string, string>();
  for (const yaml of output.split(/^---\n/m).filter(Boolean)) {
    const id = declaredId(headOf(yaml));
    // Upstream sets a namespace on some cluster-scoped objects, and none on some others.
    const key = [id.name, withoutHashSuffix(id)]
      .flatMap((name) =>
        [id.namespace ?? DEFAULT_NAMESPACE, undefined].map((namespace) => keyOf({ ...id, namespace, name })),
      )
      .find((candidate) => missing.delete(candidate));
    if (key) matched.set(key, yaml);
    else unplanned.push(keyOf(id));
  }
  if (missing.size === 0 && unplanned.length === 0) return matched;

  const list = (label: string, keys: string[]): string =>
    keys.length > 0
      ? `  ${label}: ${keys.slice(0, 5).join(', ')}${keys.length > 5 ? ` and ${keys.length - 5} more` : ''}\n`
      : '';
  throw new UserError(
    `The upstream's ${component} is not what the catalog describes.\n${list('missing', [...missing])}${list('unknown', unplanned)}` +
      'Point the mirror at the same release, or give a fork its own catalog with "cdk8s-kubeflow catalog".',
  );
}
