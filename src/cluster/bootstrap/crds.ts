import { fileNameOf } from '../../dist/file-names';
import { loadManifests } from '../../dist/load';
import { argoApplications } from '../../dist/plan';
import { CRD, type ObjectId, parseKey } from '../../kubernetes/identity';
import type { Mirrors } from '../../upstream/source';
import { messageOf, UserError } from '../../util/errors';
import type { Kubectl } from '../kubectl';
import { ARGOCD_MANAGER } from '../live';
import { pollUntil } from '../status/follow';
import type { Target } from '../target';
import type { Step } from './step';

/**
 * Argo CD reloads every schema for each event of each CRD, which for Kubeflow's takes minutes. If they exist before
 * the health gate goes in, which makes it read the cluster afresh, it reads them once.
 */
export async function crdHeadStart(target: Target, mirrors: Mirrors, note: (text: string) => void): Promise<Step[]> {
  const { dist, plan, cluster } = target;
  const present = new Set(await cluster.names('customresourcedefinitions'));
  const first = argoApplications(plan).find(({ platform }) => !platform)?.name;
  const missing = plan.objects
    .filter(({ key, application }) => application === first && key.startsWith(`${CRD}/`))
    .map(({ key }) => parseKey(key))
    .filter(({ name }) => !present.has(name));
  if (missing.length === 0) return [];

  const apply = async (): Promise<void> => {
    const files = await loadManifests(dist, plan, mirrors).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      note(`Leaving the CRDs to Argo CD, which takes a few minutes longer: ${messageOf(error)}`);
      return [];
    });
    const names = new Set(missing.map(fileNameOf));
    const documents = files.filter(({ name }) => names.has(name)).map(({ yaml }) => yaml);
    // kubectl reads and sends one at a time, so two at once keep it and the API server busy.
    const halves = [0, 1]
      .map((half) => documents.filter((_, index) => index % 2 === half))
      .filter(({ length }) => length > 0);
    await Promise.all(halves.map((half) => cluster.apply(half.join('---\n'), ARGOCD_MANAGER)));
    if (documents.length > 0) await untilServed(cluster, missing);
  };
  return [{ description: `create ${missing.length} CRDs for Argo CD to take over`, apply }];
}

/** Establishing a CRD is an event too. One that takes over a minute is left for `status` to explain. */
async function untilServed(cluster: Kubectl, crds: readonly ObjectId[]): Promise<void> {
  const areServed = async (): Promise<boolean> => {
    const table = await cluster.run(['api-resources', '--output=name']).catch(() => undefined);
    const served = new Set(table?.split('\n'));
    return table === undefined || crds.every(({ name }) => served.has(name));
  };
  await pollUntil(Date.now() + 60_000, areServed, 200);
}
