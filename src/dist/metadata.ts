import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SYNC_WAVE } from '../argocd/sync-settings';
import type { ApplicationMetadata } from '../argocd/metadata-set';
import type { Manifest } from '../kubernetes/manifest';
import { manifestFilesAt } from '../kubernetes/read-manifests';
import { parseYaml } from '../kubernetes/yaml';
import { mergeMaps } from '../util/merge';
import { readText } from '../util/read-text';
import { METADATA_FOLDER } from './layout';
import type { Plan } from './plan';

/** As much of each Application as the metadata file that synthesis wrote for it says. */
export function describedApplications(dist: string, plan: Plan): Manifest[] {
  const folder = join(dist, METADATA_FOLDER);
  return (existsSync(folder) ? manifestFilesAt(folder) : []).map((file) => {
    const text = readText(file);
    const { name, syncWave, namespace, appPath, spec } = parseYaml(text, file) as ApplicationMetadata;
    return {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Application',
      metadata: { name, namespace: plan.argocd.namespace, annotations: { [SYNC_WAVE]: String(syncWave) } },
      spec: mergeMaps({ destination: { namespace }, sources: [{ path: appPath }] }, spec),
    };
  });
}
