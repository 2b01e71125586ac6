// Usage: tsx test/lab/isolate.ts COMMAND...
// Runs a command that starts labs: one at a time on this machine and, as root, with no network but loopback.
import { spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { cachePath } from '../support/cache';
import { argoCrdsDir, mirrorDir, pipelinesDir, RELEASES } from '../support/mirror';
import { ARGOCD_VERSIONS, argoCdPath, SERVER_PACKAGES, toolsDir } from '../support/tools';

const ONLY_LOOPBACK = ['unshare', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

function main(command: string[]): void {
  if (command.length === 0) throw new Error('Usage: tsx test/lab/isolate.ts COMMAND...');
  // Downloads must be over before the network goes.
  toolsDir();
  if (process.env.KUBEFLOW_LONG_TESTS) Object.values(SERVER_PACKAGES).forEach((each) => toolsDir(each));
  ARGOCD_VERSIONS.forEach(argoCdPath);
  ARGOCD_VERSIONS.forEach(argoCrdsDir);
  RELEASES.forEach((release) => mirrorDir(release));
  pipelinesDir();

  const lock = cachePath('lab.lock');
  if (spawnSync('flock', ['--nonblock', lock, 'true']).status === 1)
    console.error('Waiting for another lab to finish.');
  const isolated = process.getuid?.() === 0 ? [...ONLY_LOOPBACK, ...command] : command;
  const child = spawn('flock', ['--no-fork', lock, ...isolated], { stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  child.on('error', fail);
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal!]));
}

function fail(error: unknown): never {
  console.error(error instanceof Error ? error.message : error);
  process.exit(2);
}

try {
  main(process.argv.slice(2));
} catch (error) {
  fail(error);
}
