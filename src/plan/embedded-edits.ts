import { toYaml } from '../kubernetes/yaml';
import type { Kustomization } from '../upstream/kustomize';
import { nonEmpty } from '../util/collections';
import type { Scheduled } from './schedule';

/** kustomize takes only text as a literal, so lists and maps come from this object, which it then drops. */
const CARRIER = { kind: 'ConfigMap', name: 'embedded-values' };
const CARRIER_OPTIONS = { disableNameSuffixHash: true, annotations: { 'config.kubernetes.io/local-config': 'true' } };

type EmbeddedEdits = Pick<Kustomization, 'configMapGenerator' | 'replacements'> &
  Required<Pick<Kustomization, 'patches'>>;

/** Text such as 1.10, 007 or a date, which would come out as other text if it were read without quotes. */
function isRespelt(value: unknown): boolean {
  if (typeof value !== 'string' || !/^([-+.\d~]|(null|true|false)$)/i.test(value)) return false;
  return toYaml(value).startsWith("'") && ![String(Number(value)), 'null', 'true', 'false'].includes(value);
}

/** The parts of a kustomization that edit inside the JSON or YAML text of these objects. */
export function embeddedEdits(objects: readonly Scheduled[]): EmbeddedEdits {
  const carried: object[] = [];
  const replacements = objects.flatMap(({ facts: { kind, namespace, name }, upstream }) =>
    upstream!.patches.flatMap((patch) => {
      if (patch.type !== 'embedded') return [];
      const { fieldPath, value, word } = patch;
      const source =
        typeof value === 'string'
          ? { sourceValue: value }
          : { source: { ...CARRIER, fieldPath: `values.${carried.push(value) - 1}` } };
      const options = word === undefined ? { create: true } : { delimiter: ' ', index: word };
      const targets = [{ select: { kind, namespace, name }, fieldPaths: [fieldPath], options }];
      // A new key has no type to take. Plain text, set first, gives it one.
      const typing = word === undefined && isRespelt(value) ? [{ sourceValue: 'text', targets }] : [];
      return [...typing, { ...source, targets }];
    }),
  );
  if (carried.length === 0) return { patches: [], replacements: nonEmpty(replacements) };
  return {
    configMapGenerator: [{ name: CARRIER.name, options: CARRIER_OPTIONS }],
    patches: [{ target: CARRIER, patch: toYaml([{ op: 'add', path: '/values', value: carried }]) }],
    replacements,
  };
}
