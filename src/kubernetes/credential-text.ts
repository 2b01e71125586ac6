// Credentials inside text. Every pattern is bounded, so the time goes by the length of the text.

import { type Certainty, certaintyOfName } from './credential-names';

export interface CredentialSpan {
  /** What it is or is called. It is safe to print. */
  readonly name: string;
  readonly certainty: Certainty;
  readonly start: number;
  /** Absent if nothing marks the end, as after a name. */
  readonly end?: number;
  /** As much of it as is plainly a literal. */
  readonly value: string;
}

const ENCODED_KEYS = ['', 'RSA ', 'EC ', 'OPENSSH '].map((kind) => btoa(`-----BEGIN ${kind}PRIVATE KEY`).slice(0, -4));
const WORD = String.raw`["']?(?<value>[^\s"']{1,200})`;

/** Forms that need no name. */
const SHAPES: readonly (readonly [name: string, certainty: Certainty, pattern: string, flags?: string])[] = [
  ['a private key', 'sure', String.raw`PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){0,80}(?<value>[A-Za-z\d+/]{1,80})`],
  ['a private key', 'sure', String.raw`(?<value>(?:${ENCODED_KEYS.join('|')})[\w+/=]*)`],
  ['a password in a URL', 'sure', String.raw`://[^\s/:"']{0,200}:(?!\d+[?#,])(?<value>[^\s/"']{1,200})@(?!sha\d+:)`],
  ['a password in a URL', 'likely', String.raw`://[^\s/:@]{0,200}:(?!\d+/)(?<value>\S{1,200})@(?!sha\d+:)`],
  ['a token in a URL', 'sure', String.raw`https?://(?<value>[\w-]{20,200})@`],
  ['a signature in a URL', 'sure', String.raw`[?&](?:sig|X-(?:Amz|Goog)-Signature)=(?<value>[^\s&"']{8,200})`],
  ['a password in a DSN', 'sure', String.raw`;Pwd=(?<value>[^\s;"']{1,200})`, 'i'],
  ['a password in a DSN', 'sure', String.raw`\w:(?!//)(?<value>[^\s"']{1,200})@(?:tcp|unix)?\(`],
  ['a password in a DSN', 'likely', String.raw`\w:(?!//)(?<value>[^\s"'/]{1,200})@(?!sha\d+:)\w`],
  [
    'an Authorization header',
    'sure',
    String.raw`authorization["'\]]{0,2} ?[:=,] ?["']?(?:bearer|basic|token) +${WORD}`,
    'i',
  ],
  ['a token in a header', 'sure', String.raw`(?:-H|--header)[ =]?["'][\w-]{0,40}(?:token|api-?key): ?${WORD}`, 'i'],
  ['a bearer token', 'likely', String.raw`\bbearer +${WORD}`, 'i'],
  [
    'an access token',
    'sure',
    String.raw`\b(?<value>(?:gh[pousr]_|github_pat_|glpat-|xox[abps]-|sk-(?:ant|proj)-)[\w-]{20,}|(?:hf_|sk-)[A-Za-z\d]{30,})`,
  ],
  ['a JSON web token', 'likely', String.raw`(?<![\w-])(?<value>eyJ[\w-]{8,}\.[\w.-]{16,})`],
  ['a password hash', 'likely', String.raw`(?<value>\$(?:2[aby]|apr1|[156]|argon2\w*)\$[^\s"']{8,})`],
  ["a Slack webhook's address", 'sure', String.raw`hooks\.slack\.com/services/(?<value>\w+/\w+/\w+)`],
  ['a password in a command', 'sure', String.raw`\b(?:mysql|mariadb)[\w-]{0,8} (?:[^\n|;&]{0,200} )?-p${WORD}`],
  ['a password in a command', 'sure', String.raw`\bconfigure set aws_(?:secret_access_key|session_token) ${WORD}`],
  ['a password in a command', 'sure', String.raw`\bmc (?:alias set|config host add)(?: [^\s-]\S{0,200}){3} ${WORD}`],
  ['a password in a command', 'sure', String.raw`\bcurl (?:[^\n|;&]{0,200} )?(?:-u|--user)[ =]?[^\s:]{0,200}:${WORD}`],
  [
    'a password in a command',
    'likely',
    String.raw`(?:\b(?:login|sshpass) (?:.{0,200} )?-p|redis-cli (?:.{0,200} )?-a) *${WORD}`,
  ],
  ['a key in a command', 'likely', String.raw`\bwandb login (?:--\S{1,200} ){0,4}${WORD}`],
  ['a password in a command', 'likely', String.raw`^-p(?![a-z-]*(?:=|$))${WORD}`],
  [
    'a password in SQL',
    'sure',
    String.raw`\b(?:identified (?:with \w{1,40} )?by|password) '(?<value>[^'\n]{1,200})'`,
    'i',
  ],
];
const PATTERNS = SHAPES.map(([name, certainty, pattern, flags = '']) => ({
  name,
  certainty,
  pattern: new RegExp(pattern, `dg${flags}`),
}));

/** `name: `, `"name": `, `NAME=`, `--name ` or `<name>`, and `name ` as in a configuration file. */
const NAMED =
  /(?<![\w.-])([\w.-]{2,100})(["']?\]?[ \t]{0,40}(?::=|=>|[:=](?!=|\/\/))[ \t]{0,40}|>(?!\s)|["']?,?[ \t]{1,40})/g;
/** A container's variable, in YAML or JSON that does not parse. */
const VARIABLE = /\bname["']?: ?["']?([\w.-]{2,100})["']?,?\s{1,80}["']?value["']?: ?["']?([^\s"']{1,200})/g;
/** A property in Hadoop's XML, which Spark and Hive use too. */
const PROPERTY = /<name>([\w.-]{2,100})<\/name>\s{0,80}<value>([^<]{1,200})/g;
const QUOTED = /^(["'])(.{1,200}?)\1(?![ \t]*[+%.])/;
/** One word that no code continues. */
const BARE = /^[^\s"'`;&,(){}[\]|<>\\]+(?=$|[\s;&"']|<\/)/;
const CODE = /^(None|null|nil|str|string|[a-z_]+(\.[a-z_]+)+|-.*|[*&!]\w+)$/i;

/** A switch, a path, an address, a variable, or a placeholder that something else fills in. */
const NO_LITERAL =
  /^(true|false|yes|no|on|off|none|enabled|disabled|[01]|\*+|<.*>|\{\w*\}|__\w+__|%[sv]|)$|^(\.{0,2}\/|~\/|\$[A-Z_a-z]|\$\$[a-z]+(_[a-z]+)+$|(https?|file|env):)|\$[({]|\{[{%]|%\(/i;
/** What argocd-vault-plugin, vals, Bank-Vaults, 1Password or SOPS replaces on the way to the pod. */
export const STORE_REFERENCE = /^(<path:[^>]+>$|ref\+\w+:\/\/|(>>)?vault:\S+#|op:\/\/|ENC\[)/;

export const isLiteral = (value: string): boolean => !NO_LITERAL.test(value) && !STORE_REFERENCE.test(value);

/** The places in a script, an address or any other text that look like credentials. */
export function credentialSpans(text: string): CredentialSpan[] {
  const shaped = PATTERNS.flatMap(({ name, certainty, pattern }) =>
    [...text.matchAll(pattern)].map(({ groups, indices }): CredentialSpan => {
      const [start, end] = indices!.groups!.value!;
      return { name, certainty, start, end, value: groups!.value! };
    }),
  );
  const pairs = [...text.matchAll(VARIABLE), ...text.matchAll(PROPERTY)];
  const variables = pairs.flatMap(({ 0: whole, 1: name = '', 2: value = '', index }) => {
    const certainty = certaintyOfName(name);
    return certainty ? { name, certainty, start: index + whole.length - value.length, value } : [];
  });
  // Nearly every word matches, so the matches are not kept.
  const named = text.matchAll(NAMED).map((match) => namedSpan(text, match));
  return [...shaped, ...variables, ...named.filter((span) => span !== undefined)];
}

function namedSpan(
  text: string,
  { 0: whole, 1: name = '', 2: link = '', index }: RegExpExecArray,
): CredentialSpan | undefined {
  const certainty = certaintyOfName(name);
  if (!certainty) return undefined;
  const start = index + whole.length;
  const rest = text.slice(start, start + 250).split('\n')[0]!;
  const lead = text
    .slice(Math.max(0, index - 100), index)
    .split('\n')
    .at(-1)!;
  const isFlag = name.startsWith('--');
  const isSpaced = !/[:=>]/.test(link);
  // Prose has these words too.
  if (isSpaced && !name.startsWith('-') && certainty !== 'sure' && /\S/.test(lead)) return undefined;

  const [, , quoted] = QUOTED.exec(rest) ?? [];
  const bare = BARE.exec(rest)?.[0] ?? '';
  const fillsLine = /^[\s-]*$/.test(lead) && rest.trimEnd() === bare;
  const isVariable = CODE.test(bare) || (/^[a-z]+(_[a-z]+)+$/i.test(bare) && certaintyOfName(bare)) || bare === name;
  const isWord = (isFlag || link === '=' || link === '>' || fillsLine) && !isVariable;
  const isAssigned = (isFlag || !isSpaced) && !lead.includes('#');
  return { name, certainty, start, value: isAssigned ? (quoted ?? (isWord ? bare : '')) : '' };
}
