import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { codeOf } from './errors';
import { digest } from './text';

// A draft is a folder for work in progress. Its name tells who made it, so that a later run can clear up after a killed one.

const HOST = digest(hostname(), 8);
const OWNER = /^([\da-f]{8})-(\d+)-\w{6}$/;
const AN_HOUR = 3_600_000;

export function removeFolder(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

/** Lends `work` a draft, and removes it afterwards, along with those that killed runs left. */
export async function withDraft<T>(prefix: string, work: (draft: string) => Promise<T>): Promise<T> {
  mkdirSync(dirname(prefix), { recursive: true });
  const draft = mkdtempSync(`${prefix}${HOST}-${process.pid}-`);
  try {
    abandonedDrafts(prefix).forEach(removeFolder);
    return await work(draft);
  } finally {
    removeFolder(draft);
  }
}

function abandonedDrafts(prefix: string): string[] {
  const start = basename(prefix);
  return readdirSync(dirname(prefix)).flatMap((name) => {
    const [, host, pid] = (name.startsWith(start) && OWNER.exec(name.slice(start.length))) || [];
    if (!host) return [];
    const path = join(dirname(prefix), name);
    // Only its age tells about a draft from another machine or container.
    const old = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > AN_HOUR;
    return old || (host === HOST && !isRunning(Number(pid))) ? [path] : [];
  });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}
