import { COMPARE_OPTIONS, KEPT } from '../../argocd/annotations';
import { optionsIn } from '../../argocd/sync-settings';
import { declaredId, displayKey, keyOf } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import { someOf } from '../../util/wording';
import { TRACKING_ID, trackerOf } from '../live';
import type { Target } from '../target';

/**
 * Argo CD knows an Application's objects by its name alone. A layer would inherit those of another Application that
 * had its name, and prune them: Profiles, volumes and database Secrets too.
 */
export async function namesakeProblems({ plan, cluster }: Target): Promise<string[]> {
  if (plan.objects.length === 0) return [];
  const pruning = new Set(plan.applications.filter(({ platform }) => !platform).map(({ name }) => name));
  const data = await Promise.all(
    ['namespaces,persistentvolumeclaims', 'profiles.kubeflow.org'].map((kinds) => cluster.list(kinds)),
  );
  const inherited = data.flat().filter((object) => pruning.has(trackerOf(object) ?? '') && isMarkedByAnother(object));
  return [...Map.groupBy(inherited, trackerOf)].map(([name, objects]) => {
    const names = objects.map((object) => displayKey(keyOf(declaredId(object))));
    return (
      `Another Application called ${name} installed ${someOf(names, 2)}. Yours has that name, so Argo CD would delete ` +
      `what the other left, data included. Give Kubeflow another "name", or remove the annotation ${TRACKING_ID} from all that the other installed.`
    );
  });
}

function isMarkedByAnother({ kind, metadata: { name, annotations } }: Manifest): boolean {
  // Argo CD passes over a mark that was copied from another object, or has another namespace before a "_".
  const [, markedKind, markedName] = /^[^:_]+:[^/]*\/(\w+):[^/]*\/(.+)$/.exec(annotations?.[TRACKING_ID] ?? '') ?? [];
  // A layer's own objects of these kinds all have this option.
  const isKept = optionsIn(annotations, COMPARE_OPTIONS).includes(KEPT[COMPARE_OPTIONS]!);
  return markedKind === kind && markedName === name && !isKept;
}
