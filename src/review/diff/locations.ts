import { nameOfValue, wordsOf } from '../../kubernetes/credential-names';
import { MOST_EMBEDDINGS, parseEmbedded } from '../../kubernetes/embedded';
import { isRecord, type Manifest, textAt } from '../../kubernetes/manifest';
import { concealText } from './secrets';

/** A setting that says where a program keeps its data. */
export interface Location {
  readonly name: string;
  readonly isHost: boolean;
  /** With no credentials, port or options. Absent if it comes from another object. */
  readonly place?: string;
}

const SERVER = '(db|database|mysql|mariadb|postgres(ql)?|pg|mongo(db)?|s3|aws|minio|object_?store(config)?)';
const HOST = new RegExp(
  `(^|_)${SERVER}_?(service_)?(host(_?name)?|server|address|endpoint(_url(_s3)?)?|external_name)$`,
);
/** Inside a block such as `s3:` or `database:`. */
const INNER = new RegExp(`(^|_)${SERVER}$`);
const STORE =
  /(^|_)(bucket(_?name)?|(db|database)(_?name)?|pgdatabase|dsn|(db|database)_ur[il]|(pipeline|artifacts?)_(root|destination))$/;
/** Whatever its setting is called. */
const DATABASE_URL = /^(jdbc:)?(mysql|mariadb|postgres(ql)?|mongodb)(\+\w+)?:\/\//;
/** In a script, or a file of properties or variables. */
const ASSIGNMENT = /(?:^[ \t]*(?:export )?|(?<=\s)--)(\w[\w.-]{1,99})[ \t]?=[ \t]?["']?([^\s"']{1,500})/gm;
const NO_PLACE = /^(true|false|[\d.]{0,6})$|\s|\$[({\w]|\{\{/i;
const NO_SETTINGS = /^(metadata|selector|matchLabels|labels|nodeSelector|_example)$/;

/** The buckets, database servers and databases that an object names, by their settings' names. */
export function locationsIn(manifest: Manifest): Location[] {
  const found: Location[] = [];
  const note = (name: string, value: string | undefined, block = ''): void => {
    const isInner = /^(host|endpoint)$/.test(name) && INNER.test(wordsOf(block));
    const isHost = isInner || HOST.test(wordsOf(name));
    if (!isHost && !STORE.test(wordsOf(name)) && !DATABASE_URL.test(value ?? '')) return;
    if (NO_PLACE.test(value ?? 'elsewhere')) return;
    const place = value && placeOf(value, isHost);
    found.push({ name: isInner ? `${block}.${name}` : name || 'an argument', isHost, place });
  };
  const visit = (value: unknown, name: string, block: string, embeddings: number): void => {
    if (typeof value === 'string') {
      const data = embeddings < MOST_EMBEDDINGS ? parseEmbedded(value) : undefined;
      const [, flag, given] = /^--?([\w.-]+)=(.*)$/.exec(value) ?? [];
      if (data) visit(data, '', '', embeddings + 1);
      else if (/\s/.test(value)) for (const [, key, text] of value.matchAll(ASSIGNMENT)) note(key!, text);
      else note(flag ?? name, given ?? value, block);
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => visit(item, nameOfValue(index, value) ?? '', '', embeddings));
    } else if (isRecord(value)) {
      if (value.valueFrom) note(textAt(value, 'name') ?? '', undefined);
      for (const [key, inner] of Object.entries(value)) {
        if (!NO_SETTINGS.test(key)) visit(inner, nameOfValue(key, value) ?? key, name, embeddings);
      }
    }
  };
  visit(manifest, '', '', 0);
  const alias = textAt(manifest, 'spec', 'externalName');
  if (alias) note(`${manifest.metadata.name}.externalName`, alias);
  return found;
}

/** The spellings of one server are one place: a Service with its domain or without, and each of AWS's S3 hosts. */
function placeOf(value: string, isHost: boolean): string {
  const address = concealText(value)
    .replace(/^.*@|^[\w+:]+:\/\//s, '')
    .replace(/[?;].*|:\d+(?=$|[/)?])|\/+$/gs, '')
    .replace(/^s3[\w.-]*\.amazonaws\.com$/, 's3.amazonaws.com')
    .replace(/\.svc(\.cluster\.local)?\.?(?=$|[/)])/, '');
  return isHost ? address.toLowerCase() : address;
}
