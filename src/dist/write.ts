import { existsSync, readdirSync, readFileSync, realpathSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { createDraft, findDrafts, removeFolder } from '../util/drafts';
import { codeOf, messageOf, UserError } from '../util/errors';
import { writeFiles } from '../util/write-files';
import { PLAN_FILE } from './plan';

/** Which command a folder belongs to. Neither replaces the other's. */
export type Writer = 'synth' | 'render';

const MARKER = '.cdk8s-kubeflow';
const INNER_DRAFT = `${MARKER}.`;
const markerText = (writer: Writer): string => `${writer}\nThis folder is generated. Each run replaces all of it.\n`;

/** Files that a file manager, a file system or Git leaves in a folder that is otherwise empty. */
const CLUTTER = ['.DS_Store', '.gitkeep', 'Thumbs.db', 'lost+found'];

/** Throws unless `folder` is absent, empty, or was written by `writer`. */
export function assertReplaceable(folder: string, writer: Writer): void {
  ifPresent(() => assertOurs(folder, writer));
}

function assertOurs(folder: string, writer: Writer): void {
  const before = statSync(folder);
  if (!before.isDirectory()) throw new UserError(`${folder} is a file. Choose a folder to write to.`);
  const names = readdirSync(folder).filter((name) => !CLUTTER.includes(name) && !name.startsWith(INNER_DRAFT));
  if (names.includes('.git'))
    throw new UserError(`${folder} is a Git checkout, which would be lost. Write to a folder inside it.`);
  if (names.length === 0) return;
  if (names.includes(MARKER) && readFileSync(join(folder, MARKER), 'utf8').trimStart().startsWith(writer)) return;
  // The list may be of a version that another run has swapped out and is deleting.
  const after = statSync(folder);
  if (after.ino !== before.ino || after.ctimeMs !== before.ctimeMs) return assertOurs(folder, writer);
  throw new UserError(
    `${folder} holds files that "${writer}" did not write, such as ${names.at(-1)}, so it was left alone. ` +
      'Choose another folder, or empty this one yourself.',
  );
}

/** A mount point, a folder of a container's image, or one in a parent that is not ours. */
const IMMOVABLE = ['EBUSY', 'EXDEV', 'EACCES', 'EPERM', 'EROFS'];

/** Makes `folder` hold exactly `files`. It is built aside and swapped in, so a failure leaves the old content whole. */
export function replaceFolder(folder: string, files: ReadonlyMap<string, string>, writer: Writer): void {
  assertReplaceable(folder, writer);
  const target = ifPresent(() => realpathSync(folder)) ?? resolve(folder);
  const content = new Map(files).set(MARKER, markerText(writer));
  try {
    // A shell that stands in the folder would be left in a deleted one.
    if (target === process.cwd() || !swapFolder(target, content)) swapContent(target, content);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot write ${folder}: ${messageOf(error)}. Check its space and permissions.`);
  }
}

/** False when the folder cannot be moved. */
function swapFolder(target: string, content: ReadonlyMap<string, string>): boolean {
  const prefix = join(dirname(target), `.${basename(target)}.`);
  let draft: string | undefined;
  try {
    draft = createDraft(prefix);
    for (const { path, abandoned } of findDrafts(prefix)) if (abandoned) discard(path, target);
    writeFiles(join(draft, 'new'), content);
    swap(join(draft, 'new'), target, join(draft, 'old'));
    return true;
  } catch (error) {
    if (IMMOVABLE.includes(codeOf(error)!) && existsSync(target)) return false;
    throw error;
  } finally {
    if (draft) discard(draft, target);
  }
}

function swap(next: string, target: string, previous: string): void {
  ifPresent(() => renameSync(target, previous));
  try {
    renameSync(next, target);
  } catch (error) {
    if (codeOf(error) !== 'ENOTEMPTY' && codeOf(error) !== 'EEXIST') throw error;
    // Another run put its result there in between. The last one wins.
    removeFolder(previous);
    swap(next, target, previous);
  }
}

/** Removes a draft. One that holds both versions stopped between the two renames, so the old one goes back first. */
function discard(draft: string, target: string): void {
  if (!existsSync(target) && existsSync(join(draft, 'new'))) ifPresent(() => renameSync(join(draft, 'old'), target));
  removeFolder(draft);
}

/** The marker comes first and the plan last: if this is killed, no command reads the rest, and the next run replaces it. */
function swapContent(target: string, content: ReadonlyMap<string, string>): void {
  const prefix = join(target, INNER_DRAFT);
  const draft = createDraft(prefix);
  try {
    for (const { path, abandoned } of findDrafts(prefix)) {
      if (abandoned) removeFolder(path);
      else if (path !== draft)
        throw new UserError(`Another run is writing ${target}. Wait for it, or remove ${path} if it has ended.`);
    }
    writeFiles(draft, content);
    renameSync(join(draft, MARKER), join(target, MARKER));
    const planLast = (parent: string): string[] =>
      readdirSync(parent)
        .filter((name) => !name.startsWith(MARKER) && !CLUTTER.includes(name))
        .sort((a, b) => Number(a === PLAN_FILE) - Number(b === PLAN_FILE));
    for (const name of planLast(target).reverse()) removeFolder(join(target, name));
    for (const name of planLast(draft)) renameSync(join(draft, name), join(target, name));
  } finally {
    removeFolder(draft);
  }
}

/** Another run may have the folder out of its place for a moment. */
function ifPresent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}
