import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildAll } from '../../src/upstream/build';
import { buildAllSync } from '../../src/upstream/build-sync';
import { checkout } from '../../src/upstream/checkout';
import { cacheDir } from '../../src/util/cache-dir';
import { git } from '../support/git';
import { ROOT, scratchDir } from '../support/process';

const repository = scratchDir();
fs.mkdirSync(join(repository, 'app'));
fs.writeFileSync(join(repository, 'app/object.yaml'), 'kind: Original\n');
git(repository, ['init', '--quiet']);
git(repository, ['add', '--all']);
git(repository, ['commit', '--quiet', '--message', 'One object']);
git(repository, ['tag', 'v1']);
const commit = git(repository, ['rev-parse', 'HEAD']);
const source = { url: pathToFileURL(repository).href, ref: 'v1' };
const job = (name: string, from = source) => ({
  name,
  source: from,
  kustomization: { namespace: name, resources: ['app'] },
});
const build = (from = source) => buildAll([job('app', from)]);
const BUILT = ['kind: Original\n'];

const { PATH } = process.env;
const tools = scratchDir();
for (const name of ['git', 'cat']) {
  fs.symlinkSync(execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(), join(tools, name));
}

/** Puts a stand-in for kustomize on PATH. By default, its build prints the cached checkout's one object. */
function fake(name: string, version: string, onBuild = `cat "${cacheDir('upstream', commit)}/app/object.yaml"`) {
  const script = `#!/bin/sh\nif [ "$1" = version ]; then echo "${version}"; else ${onBuild}; fi\n`;
  fs.writeFileSync(join(process.env.XDG_CACHE_HOME!, name), script, { mode: 0o755 });
}

beforeEach(() => {
  process.env.XDG_CACHE_HOME = scratchDir();
  process.env.PATH = `${process.env.XDG_CACHE_HOME}:${tools}`;
  fake('kustomize', 'v5.8.1');
});
afterEach(() => {
  process.env.PATH = PATH;
  jest.restoreAllMocks();
});

const filesIn = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => join(folder, path))
    .filter((path) => fs.statSync(path).isFile());

describe('kustomize', () => {
  test('missing', async () => {
    fs.rmSync(join(process.env.XDG_CACHE_HOME!, 'kustomize'));
    await expect(build()).rejects.toThrow(/needs kustomize 5.7.0 or newer.*neither is on PATH.\nInstall/);
  });

  test('too old', async () => {
    fake('kustomize', 'v5.4.3');
    await expect(build()).rejects.toThrow(/but kustomize has 5.4.3/);
  });

  test("kubectl's takes its place", async () => {
    fake('kustomize', 'v4.5.7');
    fake('kubectl', 'Client Version: v1.34.3\nKustomize Version: v5.7.1', 'echo "kubectl $1"');
    expect(await build()).toEqual(['kubectl kustomize\n']);
  });

  test.each([
    ['fails', 'echo half; echo "no such field" >&2; exit 1', /could not build app:\nno such field/],
    ['is killed', 'echo half; kill -9 $$', /killed while it built app/],
  ])('one that %s is reported, and its output is not kept', async (_, onBuild, message) => {
    fake('kustomize', 'v5.8.1', onBuild);
    await expect(build()).rejects.toThrow(message);
    expect(fs.readdirSync(cacheDir('work'))).toEqual([]);
    fake('kustomize', 'v5.8.1');
    expect(await build()).toEqual(BUILT);
  });

  test('a failure reaches synthesis with its message', () => {
    fake('kustomize', 'v5.8.1', 'echo "no such field" >&2; exit 1');
    expect(() => buildAllSync([job('app')])).toThrow(/could not build app:\nno such field/);
  });
});

describe('the mirror', () => {
  test('unreachable', async () => {
    await expect(build({ url: `${source.url}/absent`, ref: 'v1' })).rejects.toThrow(/Cannot fetch v1 from .*absent/);
  });

  test('that never answers', async () => {
    const server = createServer((socket) => socket.resume());
    await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/a.git`;
    // Shortens the wait. Git only applies it together with a least speed.
    jest.replaceProperty(process, 'env', { ...process.env, GIT_HTTP_LOW_SPEED_TIME: '1', no_proxy: '127.0.0.1' });
    try {
      await expect(build({ url, ref: 'v1' })).rejects.toThrow(/Cannot fetch v1 from [^]*too slow/);
    } finally {
      server.close();
    }
  });

  test('without the tag', async () => {
    await expect(build({ ...source, ref: 'v2' })).rejects.toThrow(/no tag or branch called v2/);
  });

  test('without the commit', async () => {
    await expect(build({ ...source, ref: 'a'.repeat(40) })).rejects.toThrow(
      /Cannot fetch a{40}[^]*holds this revision/,
    );
    expect(fs.readdirSync(cacheDir('upstream'))).toEqual([]);
  });

  test('that gives another commit', async () => {
    await expect(checkout(source, 'b'.repeat(40))).rejects.toThrow(`gave commit ${commit} for v1`);
    expect(fs.readdirSync(cacheDir('upstream'))).toEqual([]);
  });

  test('is not needed again for a commit that was fetched', async () => {
    await build();
    expect(await buildAll([job('other', { url: `${source.url}/absent`, ref: commit })])).toEqual(BUILT);
  });
});

describe('the cache', () => {
  test.each(['content-v2', 'index-v5'])('a corrupt entry in %s is built again, and then kept', async (part) => {
    await build();
    for (const file of filesIn(cacheDir('builds', part))) fs.writeFileSync(file, 'kind: Damaged!\n');
    expect(await build()).toEqual(BUILT);
    fake('kustomize', 'v5.8.1', 'exit 1');
    expect(await build()).toEqual(BUILT);
  });

  test.each([
    ['an edited file', (root: string) => fs.writeFileSync(join(root, 'app/object.yaml'), 'kind: Edited\n')],
    ['a lost file', (root: string) => fs.rmSync(join(root, 'app/object.yaml'))],
    ['no Git data', (root: string) => fs.rmSync(join(root, '.git'), { recursive: true })],
    ['a corrupt index', (root: string) => fs.writeFileSync(join(root, '.git/index'), 'x')],
  ])('a checkout with %s is fetched again', async (_, damage) => {
    damage(await checkout(source, commit));
    expect(await build()).toEqual(BUILT);
    expect(fs.readdirSync(cacheDir('upstream'))).toEqual([commit]);
  });

  test('a full disk is named', async () => {
    jest.spyOn(fs, 'writeFileSync').mockImplementation(() => {
      throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
    });
    await expect(build()).rejects.toThrow(/Cannot use the cache in .*no space left.*XDG_CACHE_HOME/);
    jest.restoreAllMocks();
    expect(await build()).toEqual(BUILT);
  });

  test('concurrent runs share it', async () => {
    expect(await Promise.all([build(), build(), build(), build()])).toEqual([BUILT, BUILT, BUILT, BUILT]);
    expect(fs.readdirSync(cacheDir('upstream'))).toEqual([commit]);
  });

  test('the next run clears up after an interrupted one', async () => {
    fake('kustomize', 'v5.8.1', 'echo half; kill -9 $PPID');
    const script = `require('./src/upstream/build.ts').buildAll(${JSON.stringify([job('app')])})`;
    const { signal } = spawnSync(process.execPath, ['-r', 'tsx/cjs', '-e', script], { cwd: ROOT, env: process.env });
    expect([signal, fs.readdirSync(cacheDir('work')).length]).toEqual(['SIGKILL', 1]);
    fake('kustomize', 'v5.8.1');
    expect(await build()).toEqual(BUILT);
    expect(fs.readdirSync(cacheDir('work'))).toEqual([]);
  });
});
