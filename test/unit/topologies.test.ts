import * as fc from 'fast-check';
import { Layer } from '../../src';
import { floorOf } from '../../src/ordering/floors';
import { parseKey } from '../../src/kubernetes/identity';
import { mergeMaps, mergePatchBetween } from '../../src/util/merge';
import { createKubeflow, find, objectsIn, REPO_URL } from '../support/synth';

const profiles = [{ name: 'team-a', owner: 'admin@example.com' }];

describe('one Application', () => {
  const { plan, files } = createKubeflow({ topology: 'single-application', profiles }).kubeflow.synthesize();
  const waveOf = (key: string) => plan.objects.find((object) => object.key === key)!.wave;

  test('is the whole of root.yaml, with its project, and needs no gate', () => {
    const root = objectsIn(files, 'root.yaml');
    expect(root.map(({ kind, metadata }) => `${kind}/${metadata.name}`)).toEqual([
      'AppProject/kubeflow',
      'Application/kubeflow',
    ]);
    expect(root[1].metadata.labels).toBeUndefined();
    expect(root[1].spec.syncPolicy).toMatchObject({
      automated: { prune: true, selfHeal: true },
      retry: { refresh: true },
    });
    expect([...files.keys()].filter((path) => /^(argocd|applications)\//.test(path))).toEqual([]);
  });

  test('holds what the layers hold, once, without their guard against racing', () => {
    const layered = createKubeflow({ profiles }).kubeflow.synthesize().plan.objects;
    const keys = layered.filter(({ component }) => component !== 'mesh-guard').map(({ key }) => key);
    expect(plan.objects.map(({ key }) => key)).toEqual(keys);
    expect(new Set(keys).size).toBe(keys.length);
  });

  test('keeps each object at its floor unless a dependency moves it', () => {
    const unexplained = plan.objects.filter(
      ({ key, wave, cause, pinned }) => !cause && !pinned && wave !== floorOf(parseKey(key)),
    );
    expect(unexplained).toEqual([]);
    const injector = waveOf('MutatingWebhookConfiguration.admissionregistration.k8s.io/istio-sidecar-injector');
    expect(waveOf('Deployment.apps/kubeflow/mysql')).toBeGreaterThan(injector);
    expect(waveOf('PersistentVolumeClaim/kubeflow/mysql-pv-claim')).toBe(waveOf('Deployment.apps/kubeflow/mysql'));
    expect(waveOf('Profile.kubeflow.org/team-a')).toBeGreaterThan(
      waveOf('Deployment.apps/kubeflow/profiles-deployment'),
    );
  });

  test('syncs by hand when asked to', () => {
    const { app } = createKubeflow({ topology: 'single-application', argocd: { repoUrl: REPO_URL, sync: 'manual' } });
    expect(
      find(objectsIn(app.files(), 'root.yaml'), 'Application', 'kubeflow').spec.syncPolicy.automated,
    ).toBeUndefined();
  });
});

describe('CRD strategies', () => {
  test.each(['helm', 'external'] as const)('%s renders by default, and refuses the linked delivery', (strategy) => {
    expect(createKubeflow({ crds: { strategy } }).kubeflow.delivery).toBe('rendered');
    expect(() => createKubeflow({ crds: { strategy }, delivery: 'linked' })).toThrow(/Set delivery .* to "rendered"/);
  });

  test('a bare name shows the form to use', () => {
    expect(() => createKubeflow({ crds: 'helm' as never })).toThrow(/crds: use .*\{ strategy: 'helm' \}/);
  });
});

test("a layer cannot take the root's name", () => {
  const { kubeflow } = createKubeflow();
  kubeflow.object('Deployment', 'katib-ui').moveTo(new Layer(kubeflow, 'kubeflow-root', { wave: 9 }));
  expect(() => kubeflow.synthesize()).toThrow('Two Applications would be called kubeflow-root');
});

test('merging the patch between two values gives the second', async () => {
  const value = fc.letrec((tie) => ({
    map: fc.dictionary(
      fc.constantFrom('a', 'b', 'c'),
      fc.oneof({ maxDepth: 3 }, fc.nat(2), fc.array(fc.nat(2)), tie('map')),
      {
        noNullPrototype: true,
      },
    ),
  })).map;
  const withoutNulls = (each: unknown) => JSON.parse(JSON.stringify(each, (_, inner) => inner ?? undefined));
  await fc.assert(
    fc.property(value, value, (a, b) => {
      expect(withoutNulls(mergeMaps(a, mergePatchBetween(a, b)))).toEqual(b);
    }),
    { seed: 1 },
  );
});
