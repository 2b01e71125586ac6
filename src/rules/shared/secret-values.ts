import { groupKindOf } from '../../kubernetes/identity';
import { listAt, recordAt, textAt, valueAt } from '../../kubernetes/manifest';
import { containersOf, podTemplatePath } from '../../kubernetes/pods';
import type { CheckedObject } from './checked-set';

export interface SecretValue {
  /** The key or variable that holds it. */
  readonly name: string;
  /** Absent when only the facts are known. */
  readonly value?: string;
}

/** Keys that sit in Secrets beside the secret: certificates, and who logs in where. */
const HARMLESS_KEY = /\.(crt|pub)$|(^|[-_.])(user(_?name)?|client[-_]?id|host|port|region|endpoint|bucket|database)$/i;
/** Argo CD keeps the plain settings of a repository or cluster in a Secret too. */
const ARGOCD_SETTING =
  /^(name|url|type|project|server|namespaces|clusterResources|shard|enableOCI|enableLfs|insecure)$/;

const CREDENTIAL_NAME =
  /(password|passwd|(^|[-_.])((secret|api)[-_]?key|secret[-_]access[-_]key|(client|cookie|jwt)[-_]secret|(access|api|auth|github|gitlab|hf|hub|vault)[-_]token))$/i;
/** A switch, a path, or a reference to another variable. */
const NO_LITERAL = /^(true|false|yes|no|[01]|)$|^\/|\$[({]/i;
/** What argocd-vault-plugin, vals, Bank-Vaults or 1Password replaces on the way to the pod. */
const STORE_REFERENCE = /^(<path:[^>]+>$|ref\+\w+:\/\/|(>>)?vault:\S+#|op:\/\/)/;
/** A password in a URL, unless a variable or a template stands in for it. */
const URL_WITH_PASSWORD = /^[\w+:.-]{1,40}:\/\/[^\s/:@]*:[^\s/@$<{%][^\s/@]*@/;

/** The credentials that an object spells out: a Secret's values, and variables or settings with a telling name. */
export function secretValuesOf(object: CheckedObject): SecretValue[] {
  const values =
    groupKindOf(object.facts) === 'Secret' ? secretEntries(object) : namedValues(object).filter(isCredential);
  return values.filter(({ value = '' }) => !STORE_REFERENCE.test(value));
}

function isCredential({ name, value = '' }: SecretValue): boolean {
  return URL_WITH_PASSWORD.test(value) || (CREDENTIAL_NAME.test(name) && !NO_LITERAL.test(value));
}

function secretEntries({ facts, manifest }: CheckedObject): SecretValue[] {
  const isArgoCd = facts.labels?.['argocd.argoproj.io/secret-type'] !== undefined;
  const valueOf = (name: string): string => {
    const plain = valueAt(manifest, 'stringData', name);
    if (plain !== undefined) return String(plain ?? '');
    return Buffer.from(String(valueAt(manifest, 'data', name) ?? ''), 'base64').toString();
  };
  return (facts.keys ?? [])
    .filter((name) => !HARMLESS_KEY.test(name) && !(isArgoCd && ARGOCD_SETTING.test(name)))
    .map((name) => ({ name, value: manifest && valueOf(name) }));
}

function namedValues({ facts, manifest }: CheckedObject): SecretValue[] {
  if (groupKindOf(facts) === 'ConfigMap') {
    return Object.keys(recordAt(manifest, 'data') ?? {}).map((name) => ({
      name,
      value: textAt(manifest, 'data', name),
    }));
  }
  const path = podTemplatePath(facts);
  return (path ? containersOf(valueAt(manifest, ...path)) : [])
    .flatMap((container) => listAt(container, 'env'))
    .map((env) => ({ name: textAt(env, 'name') ?? '', value: textAt(env, 'value') }));
}
