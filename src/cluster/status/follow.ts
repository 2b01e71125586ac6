import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../util/errors';
import type { Target } from '../target';
import { type ApplicationState, snapshotOf } from './applications';

const POLL_MS = 3000;

/** Asks until `check` is true, and tells whether it became so before the deadline. */
export async function pollUntil(deadline: number, check: () => Promise<boolean>, pause = POLL_MS): Promise<boolean> {
  while (!(await check())) {
    if (Date.now() > deadline) return false;
    await sleep(pause);
  }
  return true;
}

function describe({ sync, health, ready, activity }: ApplicationState): string {
  return ready ? 'Synced and Healthy' : (activity?.split('\n')[0] ?? `${sync}, ${health}`);
}

/** Tells of each change until every Application is ready. */
export function followWaves(target: Target, deadline: number, tell: (line: string) => void): Promise<boolean> {
  const start = Date.now();
  const told = new Map<string, string>();
  const tellOnce = (subject: string, text: string): void => {
    const seconds = String(Math.round((Date.now() - start) / 1000)).padStart(4);
    if (told.get(subject) !== text) tell(`${seconds}s  ${subject}: ${text}`);
    told.set(subject, text);
  };
  return pollUntil(deadline, async () => {
    // A busy or restarting API server is no reason to stop watching.
    const snapshot = await snapshotOf(target).catch(
      (error: unknown) => void tellOnce('still trying', messageOf(error)),
    );
    for (const state of snapshot?.states.filter(({ name }) => snapshot.live.has(name)) ?? []) {
      tellOnce(`${state.name}${state.wave === undefined ? '' : ` (wave ${state.wave})`}`, describe(state));
    }
    return snapshot?.states.every(({ ready }) => ready) ?? false;
  });
}
