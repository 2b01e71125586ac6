import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { replaceFolder } from '../../src/dist/write';
import { ROOT, scratchDir } from '../support/process';

const version = (text: string) => new Map(['plan.json', 'a/one.yaml', `b/${text}.yaml`].map((path) => [path, text]));

function contentOf(folder: string) {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = paths.filter((path) => path !== '.cdk8s-kubeflow' && fs.statSync(join(folder, path)).isFile());
  return new Map(files.map((path) => [path, fs.readFileSync(join(folder, path), 'utf8')]));
}

/** Node's arguments for a process that writes a version, after running `before`. */
const writer = (folder: string, text: string, before = '') => [
  '-r',
  require.resolve('tsx/cjs'),
  '-e',
  `const { replaceFolder } = require(${JSON.stringify(join(ROOT, 'src/dist/write.ts'))}); ${before};
   replaceFolder(${JSON.stringify(folder)}, new Map(${JSON.stringify([...version(text)])}), 'synth')`,
];

const killAt = (call: string, count: number) =>
  `const real = fs.${call}; let calls = 0;
   fs.${call} = (...args) => ++calls === ${count} ? process.kill(process.pid, 'SIGKILL') : real(...args)`;

/** Makes a function of `fs` fail when `applies` says so. */
function fail(call: 'writeFileSync' | 'renameSync', code: string, applies: (path: string) => boolean) {
  const real = fs[call] as (...args: any[]) => void;
  jest.spyOn(fs, call).mockImplementation((...args: any[]) => {
    if (applies(args[0])) throw Object.assign(new Error(`${code}: it failed`), { code });
    real(...args);
  });
}

let parent: string;
let dist: string;
beforeEach(() => {
  parent = scratchDir();
  dist = join(parent, 'my dist');
  replaceFolder(dist, version('old'), 'synth');
});
afterEach(() => jest.restoreAllMocks());

function expectOnly(text: string) {
  expect(contentOf(dist)).toEqual(version(text));
  expect(fs.readdirSync(parent)).toEqual(['my dist']);
}

test('stale files go', () => {
  replaceFolder(dist, version('new'), 'synth');
  expectOnly('new');
});

test('a link to the folder stays a link', () => {
  const link = join(scratchDir(), 'link');
  fs.symlinkSync(dist, link);
  replaceFolder(link, version('new'), 'synth');
  expectOnly('new');
});

test.each([
  ['files of its own', 'notes.txt', /did not write, such as notes.txt/],
  ['a name like ours', '.cdk8s-kubeflow.yaml', /did not write/],
  ['a Git checkout', '.git', /is a Git checkout/],
])('a folder with %s is left alone', (_, name, message) => {
  const folder = scratchDir();
  fs.writeFileSync(join(folder, name), 'mine');
  expect(() => replaceFolder(folder, version('new'), 'synth')).toThrow(message);
  expect(contentOf(folder)).toEqual(new Map([[name, 'mine']]));
});

test('render does not replace what synth wrote', () => {
  expect(() => replaceFolder(dist, version('new'), 'render')).toThrow(/"render" did not write/);
  expectOnly('old');
});

test('a full disk leaves the old content', () => {
  fail('writeFileSync', 'ENOSPC', (path) => path.endsWith('new.yaml'));
  expect(() => replaceFolder(dist, version('new'), 'synth')).toThrow(/Cannot write .*my dist: ENOSPC.*space/);
  expectOnly('old');
});

test('a failure between the renames puts the old content back', () => {
  fail('renameSync', 'EIO', (path) => path.endsWith('new'));
  expect(() => replaceFolder(dist, version('new'), 'synth')).toThrow(/EIO/);
  expectOnly('old');
});

test.each([
  ['while it writes', killAt('writeFileSync', 2), 'old'],
  ['while it clears up', killAt('rmSync', 1), 'killed'],
])('a run killed %s leaves a whole version, and the next run clears up', (_, kill, survivor) => {
  expect(spawnSync(process.execPath, writer(dist, 'killed', kill)).signal).toBe('SIGKILL');
  expect(contentOf(dist)).toEqual(version(survivor));
  replaceFolder(dist, version('new'), 'synth');
  expectOnly('new');
});

test.each(['folder', 'link'])('after a kill between the renames, even a run that fails restores the %s', (kind) => {
  const path = kind === 'link' ? join(scratchDir(), 'link') : dist;
  if (kind === 'link') fs.symlinkSync(dist, path);
  spawnSync(process.execPath, writer(path, 'killed', killAt('renameSync', 2)));
  expect(fs.existsSync(dist)).toBe(false);
  fail('writeFileSync', 'ENOSPC', () => true);
  expect(() => replaceFolder(path, version('new'), 'synth')).toThrow(/ENOSPC/);
  expectOnly('old');
});

test('a folder that somebody made after such a kill is left alone', () => {
  spawnSync(process.execPath, writer(dist, 'killed', killAt('renameSync', 2)));
  fs.mkdirSync(dist);
  fs.writeFileSync(join(dist, 'notes.txt'), 'mine');
  expect(() => replaceFolder(dist, version('new'), 'synth')).toThrow(/did not write/);
  expect(contentOf(dist)).toEqual(new Map([['notes.txt', 'mine']]));
});

/** Runs `action` just before the given call of a function of `fs`. */
function interrupt(call: 'writeFileSync' | 'renameSync', count: number, action: () => void) {
  const real = fs[call] as (...args: any[]) => void;
  let calls = 0;
  jest.spyOn(fs, call).mockImplementation((...args: any[]) => {
    if (++calls === count) action();
    real(...args);
  });
}

test.each([
  ['while it writes', 'writeFileSync', 2],
  ['before the renames', 'renameSync', 1],
  ['between the renames', 'renameSync', 2],
] as const)('a run that is overtaken %s fails, and harms no other file', (_, call, count) => {
  const neighbours = ['.my dist.backup', 'notes.txt'].map((name) => join(parent, name));
  for (const path of neighbours) fs.writeFileSync(path, 'mine');
  interrupt(call, count, () => replaceFolder(dist, version('second'), 'synth'));
  expect(() => replaceFolder(dist, version('first'), 'synth')).toThrow(/no other run/);
  expect(neighbours.map((path) => fs.readFileSync(path, 'utf8'))).toEqual(['mine', 'mine']);
  neighbours.forEach((path) => fs.rmSync(path));
  expectOnly('second');
});

test('a folder that appears between the renames is left alone', () => {
  interrupt('renameSync', 2, () => {
    fs.mkdirSync(dist);
    fs.writeFileSync(join(dist, 'notes.txt'), 'mine');
  });
  expect(() => replaceFolder(dist, version('new'), 'synth')).toThrow(/Cannot write/);
  expect(contentOf(dist)).toEqual(new Map([['notes.txt', 'mine']]));
});

describe('a folder that cannot be moved', () => {
  test.each([
    ['a mount point', 'EBUSY'],
    ["a folder of a container's image", 'EXDEV'],
  ])('%s gets new content', (_, code) => {
    fail('renameSync', code, (path) => path.endsWith('my dist'));
    replaceFolder(dist, version('new'), 'synth');
    expectOnly('new');
  });

  test('the working directory stays the same folder', () => {
    const { ino } = fs.statSync(dist);
    expect(spawnSync(process.execPath, writer('.', 'new'), { cwd: dist }).status).toBe(0);
    expectOnly('new');
    expect(fs.statSync(dist).ino).toBe(ino);
  });

  test('a killed run leaves no plan to be read, and the next run repairs it', () => {
    spawnSync(process.execPath, writer('.', 'killed', killAt('renameSync', 3)), { cwd: dist });
    expect(fs.existsSync(join(dist, 'plan.json'))).toBe(false);
    spawnSync(process.execPath, writer('.', 'new'), { cwd: dist });
    expectOnly('new');
  });

  test('a full disk leaves the old content', () => {
    jest.spyOn(process, 'cwd').mockReturnValue(fs.realpathSync(dist));
    fail('writeFileSync', 'ENOSPC', (path) => path.endsWith('new.yaml'));
    expect(() => replaceFolder(dist, version('new'), 'synth')).toThrow(/ENOSPC/);
    expectOnly('old');
  });

  test('a run that is overtaken fails, and leaves the other whole', () => {
    jest.spyOn(process, 'cwd').mockReturnValue(fs.realpathSync(dist));
    interrupt('writeFileSync', 2, () => replaceFolder(dist, version('second'), 'synth'));
    expect(() => replaceFolder(dist, version('first'), 'synth')).toThrow(/no other run/);
    expectOnly('second');
  });
});
