import { KEPT } from '../../src/argocd/annotations';
import { namesakeProblems } from '../../src/cluster/bootstrap/namesake';
import { TRACKING_ID } from '../../src/cluster/live';
import { fakeCluster, object } from '../support/fake-cluster';
import { createKubeflow } from '../support/synth';

const planOf = (props: object = {}) =>
  createKubeflow({ components: { only: ['profiles'] }, ...props }).kubeflow.synthesize().plan;
const usual = planOf();

function problems(objects: any[], plan = usual) {
  const cluster = fakeCluster(objects);
  return namesakeProblems({ dist: 'dist', plan, hub: cluster, cluster });
}

const profile = (by: string) =>
  object('kubeflow.org/v1', 'Profile', 'team', {
    annotations: { [TRACKING_ID]: `${by}:kubeflow.org/Profile:kubeflow/team` },
  });
const claim = (mark: string, annotations = {}) =>
  object('v1', 'PersistentVolumeClaim', 'kubeflow/data', { annotations: { [TRACKING_ID]: mark, ...annotations } });
const CLAIM_MARK = 'kubeflow:/PersistentVolumeClaim:kubeflow/data';

test.each(['app-of-apps', 'single-application'])(
  "data that bears a layer's name from another Application stops bootstrap: %s",
  async (topology) =>
    expect(await problems([profile('kubeflow'), claim(CLAIM_MARK)], planOf({ topology }))).toEqual([
      expect.stringMatching(
        /called kubeflow installed PersistentVolumeClaim\/kubeflow\/data.*Profile\/team.*another "name"/,
      ),
    ]),
);

test('another name cures that', async () => {
  expect(await problems([profile('kubeflow')], planOf({ name: 'ml' }))).toEqual([]);
});

test.each([
  ['an Application of another name', profile('former')],
  ['an Application in another namespace', profile('team_kubeflow')],
  ['our own layer, or a backup of it', claim(CLAIM_MARK, KEPT)],
  ['a controller that copied it', claim('kubeflow:apps/StatefulSet:kubeflow/data')],
])('a mark from %s is harmless', async (_, marked) => expect(await problems([marked])).toEqual([]));
