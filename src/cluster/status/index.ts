import { needsGate, type PlannedObject } from '../../dist/plan';
import { CRD, declaredId, displayKey, groupKindOf, keyOf, parseKey } from '../../kubernetes/identity';
import type { Manifest } from '../../kubernetes/manifest';
import type { Mirrors } from '../../upstream/source';
import { messageOf, UserError } from '../../util/errors';
import { hasGate, readArgoCdConfig } from '../bootstrap/gate';
import type { Target } from '../target';
import { type UndeclaredAccess, undeclaredAccess } from './access';
import { type ApplicationState, errorConditions, snapshotOf } from './applications';
import { diagnose } from './diagnose';
import { driftOf } from './drift';
import type { Obstacle } from './obstacle';
import { isReady } from './readiness';
import { refusalsOf } from './refusals';

export interface Status {
  readonly context: string;
  readonly ready: boolean;
  readonly applications: readonly ApplicationState[];
  readonly obstacles: readonly Obstacle[];
  /** It has no bearing on `ready`. */
  readonly undeclaredAccess: readonly UndeclaredAccess[];
  /** What could not be looked at. */
  readonly notes: readonly string[];
}

/** The kinds that a wave waits for. */
const AWAITED_KINDS = [
  CRD,
  'PersistentVolumeClaim',
  'Job.batch',
  ...['Deployment', 'StatefulSet', 'DaemonSet'].map((kind) => `${kind}.apps`),
  ...['Certificate', 'Issuer', 'ClusterIssuer'].map((kind) => `${kind}.cert-manager.io`),
  'ExternalSecret.external-secrets.io',
];

const MOST_DIAGNOSED = 10;
const RUN_BOOTSTRAP = 'Run "cdk8s-kubeflow bootstrap".';

/** Which Application and wave is waiting, on which object, why, and what to do. */
export async function statusOf(target: Target, mirrors: Mirrors = {}): Promise<Status> {
  const [{ states, live }, config] = await Promise.all([snapshotOf(target), readArgoCdConfig(target)]);
  const { root } = target.plan;
  const obstacles: Obstacle[] = [];
  if (!live.has(root)) {
    obstacles.push({
      application: root,
      cause: 'not-bootstrapped',
      why: 'it is not in this cluster',
      next: RUN_BOOTSTRAP,
    });
  } else if (config && !hasGate(config) && needsGate(target.plan)) {
    const why = "argocd-cm lacks this version's health gate, so layers may not wait for each other";
    obstacles.push({ application: root, cause: 'no-gate', why, next: RUN_BOOTSTRAP });
  }

  // The root mostly waits for a layer, so it is looked at last.
  const waiting = states
    .filter(({ name, ready }) => !ready && live.has(name))
    .sort((a, b) => (a.wave ?? Infinity) - (b.wave ?? Infinity));
  const found: Obstacle[] = [];
  for (const state of waiting) {
    const own = await obstaclesOf(target, mirrors, state, live.get(state.name)!);
    found.push(...own.filter(({ cause }) => found.length === 0 || cause !== 'not-synced'));
  }
  obstacles.push(...found);
  const notes: string[] = [];
  const access = await undeclaredAccess(target, live.values()).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    notes.push(`Cannot list who has access to the profiles: ${messageOf(error)}`);
    return [];
  });
  return {
    context: target.hub.context,
    ready: obstacles.length === 0 && states.every(({ ready }) => ready),
    applications: states,
    obstacles,
    undeclaredAccess: access,
    notes,
  };
}

async function obstaclesOf(
  target: Target,
  mirrors: Mirrors,
  state: ApplicationState,
  live: Manifest,
): Promise<Obstacle[]> {
  const application = state.name;
  const planned = new Map(
    target.plan.objects.filter((object) => object.application === application).map((object) => [object.key, object]),
  );
  const locate = (
    object: PlannedObject | undefined,
    key: string,
  ): Pick<Obstacle, 'application' | 'wave' | 'object'> => ({
    application,
    wave: object?.wave,
    object: displayKey(object?.key ?? key),
  });

  const refusals = refusalsOf(live).map(({ keys, ...diagnosis }) => ({
    ...locate(keys.map((key) => planned.get(key)).find(Boolean), keys[0]!),
    ...diagnosis,
  }));
  if (refusals.length > 0) return refusals.slice(0, MOST_DIAGNOSED);

  const [error] = errorConditions(live);
  if (error) {
    const next =
      'Check that the synthesized folder is pushed, and that Argo CD can read the repository (and, if linked, upstream).';
    return [{ application, cause: 'bad-source', why: error, next }];
  }

  const { manualStep } = target.plan.applications.find(({ name }) => name === application) ?? {};
  if (manualStep && state.health === 'Progressing') return [{ application, cause: 'manual-step', ...manualStep }];

  const unready = (await awaitedObjects(target, [...planned.values()])).filter(({ object }) => !isReady(object));
  const firstWave = Math.min(...unready.map((each) => each.planned.wave));
  const blocking = unready.filter((each) => each.planned.wave === firstWave).slice(0, MOST_DIAGNOSED);
  const obstacles = await Promise.all(
    blocking.map(async (each) => ({ ...locate(each.planned, ''), ...(await diagnose(target, each.object)) })),
  );
  const drift = await driftOf(target, mirrors, live, planned, MOST_DIAGNOSED);
  const all = [
    ...obstacles,
    ...drift.map(({ key, ...diagnosis }) => ({ ...locate(planned.get(key), key), ...diagnosis })),
  ];
  if (all.length > 0) return all;

  const next = 'Wait: Argo CD compares with Git every few minutes. With manual sync, sync the root Application.';
  return [{ application, cause: 'not-synced', why: state.activity ?? `it is ${state.sync} and ${state.health}`, next }];
}

async function awaitedObjects(
  { cluster }: Target,
  objects: readonly PlannedObject[],
): Promise<{ planned: PlannedObject; object: Manifest }[]> {
  const byKind = Map.groupBy(objects, ({ key }) => groupKindOf(parseKey(key)));
  const lists = await Promise.all(AWAITED_KINDS.filter((kind) => byKind.has(kind)).map((kind) => cluster.list(kind)));
  const live = new Map(lists.flat().map((object) => [keyOf(declaredId(object)), object]));
  return objects.flatMap((planned) => (live.has(planned.key) ? { planned, object: live.get(planned.key)! } : []));
}
