import * as argocd from '../../../argocd/sync-settings';
import { listAt } from '../../../kubernetes/manifest';
import type { InputObject } from '../../input';
import { applicationIn, argoCdObjectIn, type Side, type Sides } from '../model';

const RECREATE = ['Replace=true', 'Force=true'];

function asSynced({ manifest, application }: InputObject, side: Side): argocd.Synced {
  const options = listAt(argoCdObjectIn(side, 'Application', application), 'spec', 'syncPolicy', 'syncOptions');
  return { annotations: manifest.metadata.annotations, applicationOptions: options.map(String) };
}

export const isRecreated = (object: InputObject, { after }: Sides): boolean =>
  argocd.isRecreated(asSynced(object, after));

/** Argo CD creates a hook anew for each sync too. */
export const isNeverUpdated = (object: InputObject, sides: Sides): boolean =>
  argocd.phasesIn(object.manifest.metadata.annotations).length > 0 || isRecreated(object, sides);

export const isServerSide = (object: InputObject, { after }: Sides): boolean =>
  argocd.syncOption(asSynced(object, after), 'ServerSideApply') === 'true';

/** Argo CD leaves it alone once it is out of its Application: no prune takes it, nor the end of that Application. */
export function isKept(object: InputObject, { before, after }: Sides): boolean {
  const [old, current] = [before, after].map((side) => applicationIn(side, object.application));
  if ((current ?? old)?.platform) return true;
  return old && !current
    ? argocd.isSpared(asSynced(object, before), 'Delete')
    : argocd.isSpared(asSynced(object, after), 'Prune');
}

/** The line that gives an object sync options: in the program for one of upstream's, else in its annotations. */
function lineToAdd({ id, key }: InputObject, options: readonly string[], { after }: Sides): string {
  if (!after.upstreamKeys.has(key)) return `${argocd.SYNC_OPTIONS}: ${options.join(',')}`;
  const quoted = (texts: readonly string[]): string => texts.map((text) => `'${text}'`).join(', ');
  const where = id.namespace ? `, { namespace: '${id.namespace}' }` : '';
  return `kubeflow.object(${quoted([id.kind, id.name])}${where}).addSyncOptions(${quoted(options)});`;
}

export const lineToRecreate = (object: InputObject, sides: Sides): string => lineToAdd(object, RECREATE, sides);

export const RECREATE_FIX =
  'Have Argo CD recreate it with the line shown. Take that line out afterwards: it recreates the object at every sync.';
