import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { removeFolder } from '../util/drafts';
import { codeOf, messageOf, UserError } from '../util/errors';
import { writeFiles } from '../util/write-files';
import { PLAN_FILE } from './plan';

/** Which command a folder belongs to. Neither replaces the other's. */
export type Writer = 'synth' | 'render';

const MARKER = '.cdk8s-kubeflow';
const DRAFT = `${MARKER}.draft-`;

/** Files that a file manager, a file system or Git leaves in a folder that is otherwise empty. */
const CLUTTER = ['.DS_Store', '.gitkeep', 'Thumbs.db', 'lost+found'];

/** A mount point, a folder of a container's image, or one in a parent that is not ours. */
const IMMOVABLE = ['EBUSY', 'EXDEV', 'EACCES', 'EPERM', 'EROFS'];

const contentOf = (folder: string): string[] =>
  readdirSync(folder).filter((name) => !CLUTTER.includes(name) && !name.startsWith(DRAFT));

/** Throws unless `folder` is absent, empty, or was written by `writer`. */
export function assertReplaceable(folder: string, writer: Writer): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new UserError(`${folder} is a file. Choose a folder to write to.`);
  const names = contentOf(folder);
  if (names.includes('.git')) {
    throw new UserError(`${folder} is a Git checkout, which would be lost. Write to a folder inside it.`);
  }
  if (names.length === 0) return;
  if (names.includes(MARKER) && readFileSync(join(folder, MARKER), 'utf8').trimStart().startsWith(writer)) return;
  throw new UserError(
    `${folder} holds files that "${writer}" did not write, such as ${names.at(-1)}, so it was left alone. ` +
      'Choose another folder, or empty this one yourself.',
  );
}

/** Makes `folder` hold exactly `files`. It is built aside and swapped in, so a failure leaves the old content whole. */
export function replaceFolder(folder: string, files: ReadonlyMap<string, string>, writer: Writer): void {
  const content = new Map(files).set(MARKER, `${writer}\nThis folder is generated. Each run replaces all of it.\n`);
  try {
    assertReplaceable(folder, writer);
    const target = realPath(resolve(folder));
    // A shell that stands in the folder would be left in a deleted one.
    if (target === process.cwd() || !swapFolder(target, content)) swapContent(target, content);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `Cannot write ${folder}: ${messageOf(error)}. Check its space and permissions, and that no other run writes it.`,
    );
  }
}

/** Also follows a link whose folder a killed run has moved away. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return lstatSync(path, { throwIfNoEntry: false }) ? resolve(realpathSync(dirname(path)), readlinkSync(path)) : path;
}

/** False when the folder cannot be moved. */
function swapFolder(target: string, content: ReadonlyMap<string, string>): boolean {
  try {
    inDraft(join(dirname(target), `.${basename(target)}${DRAFT}`), target, (draft) => {
      writeFiles(join(draft, 'new'), content);
      if (existsSync(target)) renameSync(target, join(draft, 'old'));
      renameSync(join(draft, 'new'), target);
    });
    return true;
  } catch (error) {
    if (IMMOVABLE.includes(codeOf(error)!) && existsSync(target)) return false;
    throw error;
  }
}

/** The marker comes first and the plan last: if this is killed, no command reads the rest, and the next run replaces it. */
function swapContent(target: string, content: ReadonlyMap<string, string>): void {
  const planLast = (folder: string): string[] =>
    contentOf(folder)
      .filter((name) => name !== MARKER)
      .sort((a, b) => Number(a === PLAN_FILE) - Number(b === PLAN_FILE));
  inDraft(join(target, DRAFT), target, (draft) => {
    const next = join(draft, 'new');
    writeFiles(next, content);
    renameSync(join(next, MARKER), join(target, MARKER));
    for (const name of planLast(target).reverse()) removeFolder(join(target, name));
    for (const name of planLast(next)) renameSync(join(next, name), join(target, name));
  });
}

/** Lends `work` a folder, and clears up after it and after killed runs. */
function inDraft(prefix: string, target: string, work: (draft: string) => void): void {
  // A draft that holds both versions stopped between the two renames.
  const restore = (draft: string): void => {
    const [old, next] = [join(draft, 'old'), join(draft, 'new')];
    if (!existsSync(target) && existsSync(old) && existsSync(next)) renameSync(old, target);
  };
  const parent = dirname(prefix);
  mkdirSync(parent, { recursive: true });
  const others = readdirSync(parent).filter((name) => name.startsWith(basename(prefix)));
  for (const name of others) restore(join(parent, name));
  const draft = mkdtempSync(prefix);
  try {
    // Moved before they are deleted, so that a run that is still alive fails, and cannot swap in half a folder.
    for (const name of others) renameSync(join(parent, name), join(draft, name));
    work(draft);
  } finally {
    restore(draft);
    removeFolder(draft);
  }
}
