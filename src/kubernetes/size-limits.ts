import { recordAt } from './manifest';

/** The most that etcd stores for one object, by default. */
const OBJECT_LIMIT = 1.5 * 2 ** 20;
/** The most that the API server takes in the values of a ConfigMap or Secret. */
const DATA_LIMIT = 2 ** 20;

const DATA_FIELDS: ReadonlyMap<string, readonly [text: string, base64: string]> = new Map([
  ['ConfigMap', ['data', 'binaryData']],
  ['Secret', ['stringData', 'data']],
]);

const FIX = 'Split it, or keep the data in a volume or an image.';

/** Why no cluster would store an object of this kind with these fields, if so. They may be only a part of it. */
export function sizeProblem(kind: string, fields: unknown): string | undefined {
  const bytesIn = (field: string, encoding: BufferEncoding): number =>
    Object.values(recordAt<unknown>(fields, field) ?? {}).reduce<number>(
      (sum, value) => sum + (typeof value === 'string' ? Buffer.byteLength(value, encoding) : 0),
      0,
    );
  const [text, binary] = DATA_FIELDS.get(kind) ?? [];
  const data = text && binary ? bytesIn(text, 'utf8') + bytesIn(binary, 'base64') : 0;
  if (data > DATA_LIMIT) return `its data takes ${data} bytes, and a ${kind} holds ${DATA_LIMIT}. ${FIX}`;
  // Their values are stored as they are, without JSON's escapes.
  const rest = text && binary ? { ...(fields as object), [text]: undefined, [binary]: undefined } : fields;
  const bytes = data + Buffer.byteLength(JSON.stringify(rest));
  return bytes > OBJECT_LIMIT ? `it takes ${bytes} bytes, and etcd stores ${OBJECT_LIMIT}. ${FIX}` : undefined;
}
