import type { Manifest } from '../../../kubernetes/manifest';
import type { Mirrors } from '../../../upstream/source';
import { messageOf, UserError } from '../../../util/errors';
import type { Target } from '../../target';
import { wantedObjects } from '../../wanted';
import { architectureMisfits } from './architecture';
import { cniMisfits } from './cni';
import { operatorMisfits } from './operators';
import { ownerMisfits } from './owners';
import type { Misfit, Survey } from './survey';
import { takeoverMisfits } from './takeover';
import { unsupportedMisfits } from './unsupported';

const CHECKS: Readonly<Record<string, (survey: Survey) => Promise<Misfit[]>>> = {
  'whether this kind of cluster is supported': unsupportedMisfits,
  "Istio's CNI folders": cniMisfits,
  "the nodes' architecture": architectureMisfits,
  'who owns the components': ownerMisfits,
  'the operators that settings need': operatorMisfits,
  'the objects that Argo CD would take over': takeoverMisfits,
};

/** What about this cluster would stall or damage the install. These are inferences, which a user may overrule. */
export async function misfitsOf(
  target: Target,
  mirrors: Mirrors,
  applications: ReadonlyMap<string, Manifest>,
): Promise<Misfit[]> {
  if (!target.plan.release || target.plan.objects.length === 0) return [];
  return orUnchecked('whether this cluster fits', async () => {
    const survey = await surveyOf(target, mirrors, applications);
    const found = Object.entries(CHECKS).map(([subject, check]) => orUnchecked(subject, () => check(survey)));
    return (await Promise.all(found)).flat();
  });
}

async function surveyOf(target: Target, mirrors: Mirrors, applications: Survey['applications']): Promise<Survey> {
  const { cluster } = target;
  const [nodes, systemSettings] = await Promise.all([cluster.list('nodes'), cluster.list('configmaps', 'kube-system')]);
  return {
    ...target,
    nodes: nodes.filter(({ metadata }) => metadata.labels?.['kubernetes.io/os'] !== 'windows'),
    systemSettings,
    applications,
    wanted: (objects) => wantedObjects(target, mirrors, objects),
  };
}

function orUnchecked(subject: string, check: () => Promise<Misfit[]>): Promise<Misfit[]> {
  return check().catch((error: unknown) => {
    if (error instanceof UserError) return [{ text: `Cannot check ${subject}: ${messageOf(error)}` }];
    throw error;
  });
}
