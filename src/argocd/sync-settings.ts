// The one reader of Argo CD's waves, hooks and sync options. It reads them as Argo CD does.

import type { Labels } from '../kubernetes/manifest';
import type { Hook } from '../ordering/order';

export const SYNC_WAVE = 'argocd.argoproj.io/sync-wave';
export const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
export const HOOK = 'argocd.argoproj.io/hook';
export const HELM_HOOK = 'helm.sh/hook';
const HELM_WEIGHT = 'helm.sh/hook-weight';

/** The items of an annotation that holds a list. */
export function optionsIn(annotations: Labels | undefined, name: string): string[] {
  return String(annotations?.[name] ?? '')
    .split(',')
    .map((option) => option.trim())
    .filter(Boolean);
}

const isWave = (value: unknown): value is string => typeof value === 'string' && /^[-+]?\d{1,18}$/.test(value);

/** Argo CD passes over such a wave without a word. */
export function hasInvalidWave(annotations: Labels | undefined): boolean {
  return annotations?.[SYNC_WAVE] !== undefined && !isWave(annotations[SYNC_WAVE]);
}

/** The wave that an object names, or else its weight as a Helm hook. Without either, Argo CD takes 0. */
export function waveIn(annotations: Labels | undefined): number | undefined {
  const wave = [annotations?.[SYNC_WAVE], annotations?.[HELM_WEIGHT]].find(isWave);
  return wave === undefined ? undefined : Number(wave);
}

const HELM_PHASES: ReadonlyMap<string, string> = new Map([
  ['pre-install', 'PreSync'],
  ['pre-upgrade', 'PreSync'],
  ['post-install', 'PostSync'],
  ['post-upgrade', 'PostSync'],
  ['pre-delete', 'PreDelete'],
  ['post-delete', 'PostDelete'],
]);

/** When a hook runs. Empty for an object that is none. */
export function phasesIn(annotations: Labels | undefined): string[] {
  const own = optionsIn(annotations, HOOK);
  return own.length > 0 ? own : optionsIn(annotations, HELM_HOOK).flatMap((event) => HELM_PHASES.get(event) ?? []);
}

/** The first phase in which the object is applied, or undefined for the main one. */
export function hookIn(annotations: Labels | undefined): Hook | undefined {
  const phases = phasesIn(annotations);
  if (phases.includes('PreSync')) return 'PreSync';
  const isLate = phases.some((phase) => /^(PostSync|SyncFail|P(re|ost)Delete)$/.test(phase));
  return isLate && !phases.includes('Sync') ? 'PostSync' : undefined;
}

/** An object, and the sync options of the Application that applies it. */
export interface Synced {
  readonly annotations: Labels | undefined;
  readonly applicationOptions: readonly string[];
}

/** The value of a sync option such as `Prune`: the object's own, else its Application's. */
export function syncOption({ annotations, applicationOptions }: Synced, name: string): string | undefined {
  return [...optionsIn(annotations, SYNC_OPTIONS), ...applicationOptions]
    .find((option) => option.startsWith(`${name}=`))
    ?.slice(name.length + 1);
}

/** Argo CD deletes and creates it in place of an update, so none of its fields is immutable. */
export const isRecreated = (object: Synced): boolean =>
  ['Replace', 'Force'].every((name) => syncOption(object, name) === 'true');

/** Argo CD does not take it away unasked: with `Prune` when it leaves Git, with `Delete` when its Application goes. */
export function isSpared(object: Synced, by: 'Prune' | 'Delete'): boolean {
  return ['false', 'confirm'].includes(syncOption(object, by) ?? '');
}
