import { openFlaws } from '../../../src/dist/flaws';
import { describeSummary, summarizeCatalog } from '../../../src/upstream/catalog-summary';
import { componentsOf } from '../../../src/upstream/components';
import { loadCatalog } from '../../../src/upstream/load-catalog';
import { createKubeflow } from '../../support/synth';

test("the catalog of a fork of 26.03.1 says that it has the distribution's Pipelines", () => {
  const catalog = loadCatalog('26.03.1');
  const fork = { ...catalog, release: { ...catalog.release, repositories: undefined } };
  expect(describeSummary(summarizeCatalog(fork))).toContain(
    '--source pipelines=https://github.com/kubeflow/pipelines#',
  );
  expect(describeSummary(summarizeCatalog(catalog))).not.toContain('--source');
});

test.each([
  ['v3.7.3', true],
  ['v3.7.18', false],
])('on 26.03.1, Argo Workflows %s is reported: %s', (tag, isReported) => {
  const { kubeflow } = createKubeflow({ images: { 'quay.io/argoproj/workflow-controller': { tag } } });
  expect(openFlaws(kubeflow.synthesize().plan).some(({ source }) => source === 'CVE-2026-40886')).toBe(isReported);
});

test('a component of a shared folder that is taken from elsewhere leaves no copy behind', () => {
  const catalog = loadCatalog('26.03.1');
  const volumes = loadCatalog('26.03').builds.find(({ name }) => name === 'volumes')!;
  const objectsOf = (builds: typeof catalog.builds, wanted: string) =>
    componentsOf({ ...catalog, builds }).flatMap(({ name, objects }) => (name === wanted ? objects : []));
  expect(objectsOf([...catalog.builds, volumes], 'volumes')).toEqual(volumes.objects);
  expect(objectsOf([...catalog.builds, volumes], 'notebooks')).toEqual(objectsOf(catalog.builds, 'notebooks'));
});
