import { certaintyOfName, nameOfValue, sitsBesideCredential } from '../../kubernetes/credential-names';
import { credentialSpans, isLiteral, STORE_REFERENCE } from '../../kubernetes/credential-text';
import { MOST_EMBEDDINGS, parseEmbedded } from '../../kubernetes/embedded';
import { groupKindOf } from '../../kubernetes/identity';
import { isRecord, recordAt, textAt, valueAt } from '../../kubernetes/manifest';
import type { PatchBody } from '../../kubernetes/patches';
import type { CheckedObject } from './checked-set';

export interface SecretValue {
  /** The key or variable that holds it, or what it is. */
  readonly name: string;
  /** Absent when only the facts are known. */
  readonly value?: string;
}

/** Argo CD keeps the plain settings of a repository or cluster in a Secret too. */
const ARGOCD_SETTING =
  /^(name|url|type|project|server|namespaces|clusterResources|shard|enableOCI|enableLfs|insecure)$/;
/** Fields whose entries name keys or labels, or are encrypted. */
const HOLDS_NO_VALUES = /(Ref|Keys|[sS]elector|[lL]abels|Mapping)$|^(existing[A-Z]|encryptedData$)/;
/** Beside one of these, `secretKey` is the name of a key. */
const NAMES_A_SECRET = ['remoteRef', 'name', 'secret', 'secretName'];

// Two rules ask, and the clusters of a fleet share most objects.
const known = new WeakMap<object, SecretValue[]>();

/** The credentials that an object or its patches spell out. */
export function secretValuesOf({ facts, manifest, patches = [] }: CheckedObject): SecretValue[] {
  if (facts.crd) return [];
  if (manifest) return known.getOrInsertComputed(manifest, () => secretValuesIn(manifest));
  const keys = groupKindOf(facts) === 'Secret' ? secretKeys(facts.keys ?? [], facts.labels) : [];
  return [...keys.map((name) => ({ name })), ...secretValuesIn(patches.map(writtenBy))];
}

/** A Secret's values, what has the name of a credential, and what has the form of one, at any depth. */
export function secretValuesIn(root: unknown): SecretValue[] {
  const found: SecretValue[] = [];
  const visit = (value: unknown, name: string, embeddings: number): void => {
    if (typeof value === 'string') return visitText(value, name, embeddings);
    if (typeof value === 'number' && /pass/i.test(name)) return visitText(String(value), name, embeddings);
    if (Array.isArray(value)) {
      return value.forEach((item, index) => visit(item, nameOfValue(index, value) ?? '', embeddings));
    }
    if (!isRecord(value)) return;
    const fields = value.kind === 'Secret' ? withoutSecretData(value, value !== root) : value;
    const isReference = HOLDS_NO_VALUES.test(name);
    for (const [key, inner] of Object.entries(fields)) {
      const namesKey = isReference || (key === 'secretKey' && NAMES_A_SECRET.some((field) => fields[field]));
      const data = key === 'binaryData' ? decoded(inner) : inner;
      visit(data, namesKey ? '' : (nameOfValue(key, fields) ?? name), embeddings);
    }
  };

  const visitText = (text: string, name: string, embeddings: number): void => {
    const isHeader = /authorization$/i.test(name);
    const isNamed = certaintyOfName(name) === 'sure' || isRegistryLogin(name, text);
    // Every other form has one of these, or is long.
    if (!isNamed && !/[\s:=>]|[\w-]{24}/.test(text)) return;
    const data = embeddings < MOST_EMBEDDINGS ? parseEmbedded(text) : undefined;
    if (isNamed && isLiteral(text.trim())) found.push({ name, value: text });
    else if (data) visit(data, '', embeddings + 1);
    else {
      for (const span of credentialSpans(isHeader ? `${name}: ${text}` : text)) {
        if (span.certainty !== 'sure' || !isLiteral(span.value)) continue;
        found.push({ name: /^[\w./-]+$/.test(name) ? `${span.name} in ${name}` : span.name, value: span.value });
      }
    }
  };

  /** Notes a Secret's values, and leaves those that count as harmless to be searched like any text. */
  const withoutSecretData = (secret: Record<string, unknown>, mayBeTemplate: boolean): Record<string, unknown> => {
    const entries = new Map(Object.entries({ ...decoded(secret.data), ...recordAt<unknown>(secret, 'stringData') }));
    for (const name of secretKeys([...entries.keys()], valueAt(secret, 'metadata', 'labels'))) {
      const value = String(entries.get(name) ?? '');
      if (mayBeTemplate ? isLiteral(value) : !STORE_REFERENCE.test(value)) found.push({ name, value });
      entries.delete(name);
    }
    return { ...secret, data: Object.fromEntries(entries), stringData: undefined };
  };

  visit(root, '', 0);
  return found;
}

/** As Docker's `config.json` has it: a user and a password, in base64. */
function isRegistryLogin(name: string, text: string): boolean {
  const login = name === 'auth' ? Buffer.from(text, 'base64') : undefined;
  return login?.toString('base64') === text && /^[\w.@$+-]+:[ -~]{4,}$/.test(login.toString());
}

function secretKeys(keys: readonly string[], labels: unknown): string[] {
  const isArgoCd = textAt(labels, 'argocd.argoproj.io/secret-type') !== undefined;
  return keys.filter((name) => !sitsBesideCredential(name) && !(isArgoCd && ARGOCD_SETTING.test(name)));
}

/** What is no base64, such as a placeholder, stays as it is. */
function decoded(data: unknown): Record<string, string> {
  const decode = (text: string): string => (/[<:[{$]/.test(text) ? text : Buffer.from(text, 'base64').toString());
  return Object.fromEntries(
    Object.entries(recordAt<unknown>(data) ?? {}).map(([key, value]) => [key, decode(String(value ?? ''))]),
  );
}

function writtenBy(patch: PatchBody): unknown {
  if (patch.type === 'embedded') return { [patch.fieldPath.split('.').at(-1)!]: patch.value };
  return patch.type === 'merge' ? patch.merge : patch.operations;
}
