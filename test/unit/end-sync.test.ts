// The commands against a stand-in for Argo CD's controller, which does nothing else while a sync runs.
import { ROOT_LABEL } from '../../src/argocd/labels';
import { formerSyncSteps } from '../../src/cluster/bootstrap/former-sync';
import { removeApplications } from '../../src/cluster/uninstall/applications';
import { readPlan } from '../../src/dist/plan';
import { UserError } from '../../src/util/errors';
import { distOf } from '../support/bare-dist';
import { fakeCluster, object } from '../support/fake-cluster';

jest.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

const dist = distOf({ first: [object('v1', 'ConfigMap', 'a/b')] });
const plan = readPlan(dist);
const soon = () => Date.now() + 2000;

const source = (targetRevision: string) => ({ repoURL: 'https://git.test/a', path: 'dist', targetRevision });
const application = (name: string, rest: object) =>
  object('argoproj.io/v1alpha1', 'Application', `argocd/${name}`, { labels: { [ROOT_LABEL]: plan.root } }, rest);
const syncing = (name: string, revision = 'v1') =>
  application(name, {
    operation: { sync: { source: source(revision) } },
    status: { operationState: { phase: 'Running' } },
  });

/** Each first patch of a status meets a conflict. */
function targetWith(objects: any[]): any {
  const named = (name: string) => objects.find(({ metadata }) => metadata.name === name);
  const tried = new Set<string>();
  const reconcile = () => {
    for (const going of objects.filter((each) => each.metadata.deletionTimestamp && !each.operation)) {
      const owned = objects.filter((each) => each.owner === going.metadata.name);
      for (const each of owned) each.metadata.deletionTimestamp = 'now';
      const isHeld = owned.length > 0 || (going.kind === 'Job' && going.metadata.finalizers.length > 0);
      if (!isHeld) objects.splice(objects.indexOf(going), 1);
    }
  };
  const reader = fakeCluster(objects);
  const cluster = {
    ...reader,
    list: (...args: string[]) => (reconcile(), reader.list(...args)),
    delete: async (_: string, [name]: string[]) =>
      void (named(name!) && (named(name!).metadata.deletionTimestamp = 'now')),
    async mergePatch(_: string, { name }: any, { metadata, status }: any) {
      if (status && !tried.has(name)) {
        tried.add(name);
        throw new UserError('kubectl failed: Error from server (Conflict): the object has been modified');
      }
      Object.assign(named(name).metadata, metadata);
      if (status?.operationState.phase === 'Terminating') delete named(name).operation;
    },
  };
  return { dist, plan, hub: cluster, cluster };
}

describe('uninstall', () => {
  test('removes an install that is stuck', async () => {
    const objects = [syncing(plan.root), { ...syncing('first'), owner: plan.root }];
    await removeApplications(targetWith(objects), soon(), () => {});
    expect(objects).toEqual([]);
  });

  test('removes a hook that outlived its sync', async () => {
    const hook = object('batch/v1', 'Job', 'a/seed', { finalizers: ['argocd.argoproj.io/hook-finalizer'] });
    const resources = [{ group: 'batch', kind: 'Job', namespace: 'a', name: 'seed', hook: true }];
    const objects = [application(plan.root, { status: { resources } }), { ...hook, owner: plan.root }];
    await removeApplications(targetWith(objects), soon(), () => {});
    expect(objects).toEqual([]);
  });
});

describe('bootstrap with the next tag', () => {
  const stepsFor = (live: any, now = live, syncPolicy: object = { automated: {} }) => {
    const wanted = application(plan.root, { spec: { source: source('v2'), syncPolicy } });
    return formerSyncSteps(targetWith([now]), [{ resource: 'applications.argoproj.io', wanted, live }], 2000);
  };

  test('ends a sync of the former one', async () => {
    const root = syncing(plan.root);
    await stepsFor(root)[0]!.apply();
    expect(root.operation).toBeUndefined();
  });

  test('spares a sync of the new one that began meanwhile', async () => {
    const root = syncing(plan.root, 'v2');
    await stepsFor(syncing(plan.root), root)[0]!.apply();
    expect(root.operation).toBeDefined();
  });

  test('has no such step for an idle root, one at that tag, or one that a person syncs', () => {
    expect(stepsFor(application(plan.root, {}))).toEqual([]);
    expect(stepsFor(syncing(plan.root, 'v2'))).toEqual([]);
    expect(stepsFor(syncing(plan.root), undefined, {})).toEqual([]);
  });
});
