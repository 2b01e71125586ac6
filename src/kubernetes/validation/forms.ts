import { isIP } from 'node:net';
import { dnsLabel, dnsName } from '../../util/validate';
import { parseQuantity } from '../quantity';

/** What a value must be, if it is not. A value of the wrong type passes, as the schema reports it. */
export type Form = (value: unknown) => string | undefined;

export const text =
  (wanted: string, test: (value: string) => boolean): Form =>
  (value) =>
    typeof value !== 'string' || test(value) ? undefined : wanted;

export const oneOf = (...allowed: string[]): Form =>
  text(`one of ${allowed.join(', ')}`, (value) => allowed.includes(value));

export const between =
  (least: number, most = Infinity): Form =>
  (value) => {
    if (typeof value !== 'number' || (value >= least && value <= most)) return undefined;
    return most === Infinity ? `at least ${least}` : `from ${least} to ${most}`;
  };

export const both =
  (first: Form, second: Form): Form =>
  (value) =>
    first(value) ?? second(value);

const isLabel = (value: string): boolean => dnsLabel.safeParse(value).success;
const isHost = (value: string): boolean => dnsName.safeParse(value).success;
const isWord = (value: string): boolean => /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i.test(value);

export const DNS_LABEL = text('at most 63 lower-case letters, digits and inner hyphens', isLabel);
export const DNS_NAME = text('at most 253 lower-case letters, digits, inner hyphens and dots', isHost);
export const HOST = text('a lower-case host name, with no scheme, port or path', (value) =>
  isHost(value.replace(/^\*\./, '')),
);
export const LABEL_VALUE = text(
  'at most 63 letters, digits and inner "-", "_" or "."',
  (value) => value === '' || isWord(value),
);
export const QUALIFIED_NAME = text(
  'at most 63 letters, digits and inner "-", "_" or ".", after an optional prefix such as example.com/',
  (value) => {
    const [name, prefix, ...more] = value.split('/').reverse();
    return more.length === 0 && isWord(name!) && (prefix === undefined || isHost(prefix));
  },
);
export const ANNOTATION_KEY: Form = (key) => QUALIFIED_NAME(String(key).toLowerCase());
export const DATA_KEY = text('at most 253 letters, digits, "-", "_" or "."', (value) =>
  /^(?!\.$|\.\.)[\w.-]{1,253}$/.test(value),
);

export const NOT_NEGATIVE = between(0);
export const PORT = between(1, 65_535);
export const PORT_NAME = text(
  'a number without quotes, or a name of at most 15 lower-case letters, digits and single inner hyphens',
  (value) => value.length <= 15 && /^[a-z\d]+(-[a-z\d]+)*$/.test(value) && /[a-z]/.test(value),
);
export const PORT_OR_NAME = both(PORT, PORT_NAME);
export const PROTOCOL = oneOf('TCP', 'UDP', 'SCTP');
export const COUNT_OR_PERCENT = both(
  NOT_NEGATIVE,
  text('a number without quotes, or a percentage up to 100%', (value) => /^0*(\d\d?|100)%$/.test(value)),
);
export const FILE_MODE: Form = (value) => between(0, 0o777)(value) && 'an octal mode up to 0777, with its leading 0';
export const INNER_PATH = text('a relative path without ".."', (value) => !/^\/|(^|\/)\.\.(\/|$)/.test(value));
export const ABSOLUTE_PATH = text('a path that starts with "/"', (value) => value.startsWith('/'));
export const IP = text('an IP address', (value) => isIP(value) !== 0);
export const CIDR = text('an address range such as 10.0.0.0/8', (value) => {
  const [, address = '', bits] = /^(.*)\/(\d+)$/.exec(value) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
});

/** NaN for what is no quantity, so that no comparison with it holds. */
export const amountOf = (value: unknown): number =>
  typeof value === 'number' ? value : (parseQuantity(String(value)) ?? NaN);
