import { displayKey, parseKey } from '../../../kubernetes/identity';
import { sortBy } from '../../../util/collections';
import { formatTable } from '../../../util/text';
import { counted, someOf, wrap } from '../../../util/wording';
import type { ImageChange, InstallationDiff, ObjectChange, RbacChange, SchemaChange } from '../model';
import { schemaNote } from '../schemas';
import { imageMark, versionChange } from './details';
import { clip, firstOf, MARKS, type Section, WIDTH } from './section';

const TYPES = ['added', 'changed', 'removed'] as const;

/** A large change in about one screen. */
export function summarySections({ restarts, images, rbac, schemas, objects, argocd }: InstallationDiff): Section[] {
  const restarting = restarts.map(({ object }) => parseKey(object).name);
  return [
    { title: 'Objects', lines: objectLines(objects) },
    { title: 'Restarts', lines: restarts.length > 0 ? wrap('~ ', someOf(restarting, 8)) : [] },
    { title: 'Images', lines: firstOf(imageLines(images), 20) },
    { title: 'RBAC', lines: rbacLines(rbac) },
    { title: 'CRD schemas', lines: schemaLines(schemas) },
    { title: 'Argo CD', lines: namesByType(argocd) },
  ];
}

function objectLines(objects: readonly ObjectChange[]): string[] {
  if (objects.length === 0) return [];
  const rows = sortBy(
    Map.groupBy(objects, ({ application }) => application),
    ([name]) => name,
  ).map(([name, own]) => [`  ${name}`, ...TYPES.map((wanted) => own.filter(({ type }) => type === wanted).length)]);
  const table = formatTable([['  APPLICATION', ...TYPES.map((type) => type.toUpperCase())], ...rows]);
  const added = Map.groupBy(
    objects.filter(({ type }) => type === 'added'),
    ({ object }) => parseKey(object).kind,
  );
  const kinds = [...added].sort(([, a], [, b]) => b.length - a.length).map(([kind, own]) => `${kind}×${own.length}`);
  const removed = objects.filter(({ type }) => type === 'removed').map(({ object }) => displayKey(object));
  return [
    ...table.trimEnd().split('\n'),
    ...(kinds.length > 0 ? wrap('+ ', someOf(kinds, 12)) : []),
    ...(removed.length > 0 ? wrap('- ', someOf(removed, 15)) : []),
  ];
}

/** Images that change alike share a line, and those that only come or go share one each. */
function imageLines(images: readonly ImageChange[]): string[] {
  const shortName = ({ repository }: ImageChange): string => repository.split('/').slice(-2).join('/');
  const byMark = Map.groupBy(images, imageMark);
  const isDigest = (image: ImageChange): boolean =>
    [...image.before, ...image.after].every((version) => version.startsWith('sha256:'));
  const alike = [
    ...Map.groupBy(byMark.get('~') ?? [], (image) => (isDigest(image) ? 'new digest' : versionChange(image))),
  ];
  return [
    ...['+', '-'].flatMap((mark) => {
      const repositories = (byMark.get(mark) ?? []).map(({ repository }) => repository);
      return repositories.length > 0 ? wrap(`${mark} `, someOf(repositories, 8)) : [];
    }),
    ...alike
      .sort(([, a], [, b]) => b.length - a.length)
      .flatMap(([change, own]) => wrap('~ ', `${change}: ${someOf(own.map(shortName), 7)}`)),
  ];
}

function rbacLines(rbac: readonly RbacChange[]): string[] {
  // What an existing role or binding gains is the easiest to overlook.
  const widened = rbac.filter(({ type, granted }) => type === 'changed' && granted.length > 0);
  const narrowed = rbac.filter(({ type, granted }) => type === 'changed' && granted.length === 0);
  const lines = widened.flatMap(({ object, granted }) =>
    wrap('~ ', clip(`${displayKey(object)} gains ${granted.join('; ')}`, 2 * WIDTH)),
  );
  return [
    ...firstOf(lines, 12),
    ...(narrowed.length > 0 ? [clip(`~ ${narrowed.length} with less access: ${namesOf(narrowed)}`)] : []),
    ...namesByType(rbac.filter(({ type }) => type !== 'changed')),
  ];
}

function schemaLines(schemas: readonly SchemaChange[]): string[] {
  const mayBreak = ({ versions, removed }: SchemaChange): boolean => versions.length + removed.length > 0;
  const others = schemas.filter((schema) => !mayBreak(schema));
  return [
    ...firstOf(
      schemas.filter(mayBreak).map((schema) => clip(`~ ${schema.crd}: ${schemaNote(schema)}`)),
      7,
    ),
    ...(others.length > 0 ? [`~ ${counted(others.length, 'CRD')} with no field or version removed`] : []),
  ];
}

function namesByType(changes: readonly Pick<ObjectChange, 'object' | 'type'>[]): string[] {
  return [...Map.groupBy(changes, ({ type }) => type)].map(([type, own]) =>
    clip(`${MARKS[type]} ${own.length} ${type}: ${namesOf(own)}`),
  );
}

function namesOf(changes: readonly Pick<ObjectChange, 'object'>[]): string {
  return changes.map(({ object }) => displayKey(object)).join(', ');
}
