// The names of credentials. With credential-text.ts, it is the one list that synthesis, `check` and `diff` go by.

import { WAIVER_PREFIX } from './facts';
import { textAt } from './manifest';

/** A `sure` credential is refused in Git. A `likely` one is only kept out of reports, where a mistake costs little. */
export type Certainty = 'sure' | 'likely';

// These match the words of a name.
const ending = (...words: string[]): RegExp => new RegExp(`(${words.join('|')})$`);
const SURE = ending(
  'pass_?(word|phrase)|passwd|requirepass|masterauth',
  '(db|mysql|pg|postgres|redis|smtp|admin|root|default|auth|bind)_?(pass|pwd?)',
  '(^|_)(secret|api|account|license|master)_?key(_base)?',
  'secret_?access_?key',
  '(^|_)(client|cookie|jwt|app|session|signing|consumer)_?secret',
  '(^|_)(access|api|auth)?token',
);
const LIKELY = new RegExp(
  [
    'pass_?(word|phrase)|passwd|(secret|api|access|private)_?key|(^|_)(tokens?|credentials?|creds)(_|$)',
    '(secrets?|token)(_(\\d+|value|txt))?$|[^_]_key$',
    '(^|_)(pass|pwd?|pat|auth|authorization|salt|hash|key_data|dockerconfigjson|netrc|pgpass|id_(rsa|ed25519))$',
    '(^|_)webhook_?url$|last_applied_configuration$',
  ].join('|'),
);
/** What a language model calls a token, and keys that open nothing. */
const NO_CREDENTIAL =
  /(^|_)(bos|eos|eod|pad|unk|sep|cls|mask|stop|start|end|special|max|min|num|new|per|image|page)_tokens?(_|$)|(^|_)(topology|public|label|partition|sort|routing|cache)_key$|(secret|password|token|name|id|key)_key_(ref|name)$|(password|token|name|id|key)_key$|automount/;
/** It says where a credential is or how it behaves, or it sits beside one: a certificate, who logs in where. */
const BESIDE = ending(
  '_(crt|pub)',
  '(^|_)(user(_?name|_id)?|email|client_?id|host|port|region|endpoint|bucket|database)',
);
const ABOUT = ending(
  '(^|_)(name(space)?|file|path|dir|ref|from|env|items|kind|type|mode|optional|enabled|create|audience)',
  '(^|_)(ttl|length|seconds|header|issuer)|token_ur[il]',
);

/** The end of a name in lower case, with `_` between its words. */
export const wordsOf = (name: string): string =>
  name
    .slice(-100)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^a-z\d]+/gi, '_')
    .toLowerCase();

/** Whether a key, a variable or a flag is called like a credential. */
export function certaintyOfName(name: string): Certainty | undefined {
  if (!/pass|pw|pat|secret|key|token|cred|auth|salt|hash|webhook|last-|docker|netrc|id_/i.test(name)) return undefined;
  const words = wordsOf(name);
  if (NO_CREDENTIAL.test(words) || name.startsWith(WAIVER_PREFIX) || describesCredential(name)) return undefined;
  // A label or an annotation of some controller says what to do, as in `vault.example.com/inject-password: PATH`.
  if (SURE.test(words)) return name.includes('/') ? 'likely' : 'sure';
  return LIKELY.test(words) ? 'likely' : undefined;
}

export const sitsBesideCredential = (name: string): boolean => BESIDE.test(wordsOf(name));

export const describesCredential = (name: string): boolean => sitsBesideCredential(name) || ABOUT.test(wordsOf(name));

/** The name that a value goes by: its key, that of its variable or its JSON patch, or the flag before it. */
export function nameOfValue(key: string | number, parent: object): string | undefined {
  if (typeof key === 'number') return /^--?([\w.-]{1,100})$/.exec(textAt(parent, key - 1) ?? '')?.[1];
  if (key !== 'value') return key;
  return textAt(parent, 'name') ?? textAt(parent, 'path')?.split('/').at(-1);
}
