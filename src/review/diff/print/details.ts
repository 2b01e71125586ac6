import { displayKey, parseKey } from '../../../kubernetes/identity';
import { sortBy } from '../../../util/collections';
import type { FieldChange, ImageChange, InstallationDiff, ObjectChange } from '../model';
import { RBAC_GROUP } from '../rbac';
import { followsConfiguration } from '../restarts';
import { schemaNote } from '../schemas';
import { WITHHELD } from '../secrets';
import { clip, MARKS, type Section } from './section';

const LONGEST_VALUE = 200;
const CONTEXT = 30;

/** Every change, with the longest and least telling last. */
export function detailSections(diff: InstallationDiff): Section[] {
  const { restarts, images, rbac, schemas, argocd } = diff;
  const byApplication = sortBy(
    Map.groupBy(untold(diff), ({ application }) => application),
    ([name]) => name,
  );
  return [
    {
      title: 'Restarts',
      lines: restarts.map(({ object, causes }) => `~ ${displayKey(object)}: for ${causes.join(', ')}`),
    },
    {
      title: 'Images',
      lines: images.map((image) => `${imageMark(image)} ${image.repository}: ${versionChange(image)}`),
    },
    {
      title: 'RBAC',
      lines: rbac.flatMap(({ object, type, granted, revoked }) => [
        `${MARKS[type]} ${displayKey(object)}`,
        ...marked('+', granted),
        ...marked('-', revoked),
      ]),
    },
    ...byApplication.map(([name, own]) => ({ title: `Objects of ${name}`, lines: own.flatMap(objectLines) })),
    { title: 'Argo CD', lines: argocd.flatMap(objectLines) },
    {
      title: 'CRD schemas',
      lines: schemas.flatMap((schema) => [
        `~ ${schema.crd}: ${schemaNote(schema)}`,
        ...marked('-', schema.removed),
        ...marked('~', schema.changed),
        ...marked('+', schema.added),
      ]),
    },
  ];
}

/** The changes to objects, less what the sections on restarts and RBAC say. */
function untold({ objects, restarts, rbac }: InstallationDiff): ObjectChange[] {
  const restarting = new Set(restarts.map(({ object }) => object));
  const granting = new Set(rbac.map(({ object }) => object).filter((key) => parseKey(key).group === RBAC_GROUP));
  return objects.flatMap((change) => {
    const { object, movedFrom } = change;
    if (!restarting.has(object) && !granting.has(object)) return change;
    const fields = change.fields.filter(
      (field) => !followsConfiguration(field) && !/^(rules|subjects|roleRef)\b/.test(field.path),
    );
    return fields.length > 0 || movedFrom ? { ...change, fields } : [];
  });
}

const marked = (mark: string, lines: readonly string[]): string[] => lines.map((line) => `${mark}     ${line}`);

export const imageMark = ({ before, after }: ImageChange): string =>
  before.length === 0 ? '+' : after.length === 0 ? '-' : '~';

export function versionChange({ before, after }: ImageChange): string {
  return [before, after]
    .filter(({ length }) => length > 0)
    .map((versions) => versions.join(', ').replace(/(sha256:.{8}).{56}/g, '$1'))
    .join(' → ');
}

function objectLines({ object, type, renamedFrom, movedFrom, fields }: ObjectChange): string[] {
  const history = [renamedFrom && ` (was ${renamedFrom.split('/').at(-1)})`, movedFrom && ` (from ${movedFrom})`];
  return [`${MARKS[type]} ${displayKey(object)}${history.filter(Boolean).join('')}`, ...fields.map(fieldLine)];
}

function fieldLine({ path, before, after, note }: FieldChange): string {
  if (note) return `~     ${path}: ${note}`;
  const [old = '', current = ''] = [before, after].map((value) => (value === WITHHELD ? value : JSON.stringify(value)));
  if (!old || !current) return `${old ? '-' : '+'}     ${path}: ${clip(old || current, LONGEST_VALUE)}`;
  // Long values that start alike are shown from where they part.
  let same = 0;
  while (same < old.length && old[same] === current[same]) same++;
  const start = same > LONGEST_VALUE - CONTEXT ? same - CONTEXT : 0;
  const show = (text: string): string => (start > 0 ? '…' : '') + clip(text.slice(start), LONGEST_VALUE);
  return `~     ${path}: ${show(old)} → ${show(current)}`;
}
