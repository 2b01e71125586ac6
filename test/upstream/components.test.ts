import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { generateCatalog } from '../../src/upstream/generate-catalog';
import { requestCatalog } from '../../src/upstream/request-catalog';
import { git } from '../support/git';
import { RELEASES } from '../support/mirror';
import { scratchDir } from '../support/process';
import { render } from '../support/render';
import { find } from '../support/synth';

const ofKind = (objects, kind) => objects.filter((object) => object.kind === kind);

describe.each(RELEASES)('Kubeflow %s', (release) => {
  test('each link of the dashboard leads to a route of an enabled component', () => {
    const only = ['notebooks', 'model-registry', 'pipelines'] as const;
    const { objects } = render({ release, components: { only, pipelines: 'kubernetes-native' } });
    const routes = ofKind(objects, 'VirtualService')
      .flatMap(({ spec }) => spec.http.flatMap(({ match = [] }) => match.map(({ uri }) => uri?.prefix)))
      .filter((prefix) => prefix && prefix !== '/');
    const { menuLinks, quickLinks } = JSON.parse(
      objects.find(({ metadata }) => metadata.name.endsWith('dashboard-config')).data.links,
    );
    const links = [...menuLinks.flatMap((entry) => entry.items ?? entry), ...quickLinks].map(({ link }) => link);
    expect(links).toEqual(expect.arrayContaining(['/jupyter/', '/model-registry/', '/pipeline/#/runs']));
    expect(links.filter((link) => !routes.some((prefix) => link.startsWith(prefix)))).toEqual([]);
    expect(ofKind(objects, 'NetworkPolicy').filter(({ metadata }) => metadata.name.includes('katib'))).toEqual([]);
    expect(JSON.stringify(find(objects, 'Deployment', 'ml-pipeline'))).toContain('pipelinesStoreKubernetes=true');
  });

  test.each(['profiles', 'poddefaults', 'volumes', 'tensorboards'] as const)(
    '%s builds without what shares its folder',
    (name) => {
      const { objects, plan } = render({ release, login: undefined, components: { only: [name], dashboard: false } });
      expect(plan.objects.map(({ component }) => component)).toContain(name);
      expect(objects.filter(({ metadata }) => /dashboard/.test(metadata.name))).toEqual([]);
    },
  );

  test.each(['ambient', 'ambient-gke'] as const)('Istio builds as %s', (istio) => {
    const { objects } = render({ release, components: { only: ['kubeflow-namespace'], istio } });
    expect(find(objects, 'Namespace', 'istio-system').metadata.labels).toMatchObject({
      'istio-injection': 'disabled',
      'pod-security.kubernetes.io/enforce': 'privileged',
    });
    expect(find(objects, 'Namespace', 'kubeflow').metadata.labels['istio-injection']).toBe('enabled');
    expect(find(objects, 'DaemonSet', 'ztunnel').metadata.namespace).toBe('istio-system');
    expect(find(objects, 'ConfigMap', 'istio').data.mesh).toContain('oauth2-proxy');
    const cni = JSON.stringify(find(objects, 'DaemonSet', 'istio-cni-node'));
    expect(cni.includes('/home/kubernetes/bin')).toBe(istio === 'ambient-gke');
  });
});

test('the optional operators build', () => {
  const { objects } = render({ components: { only: ['ray', 'training-operator', 'knative-eventing'] } });
  expect(ofKind(objects, 'Deployment').map(({ metadata }) => metadata.name)).toEqual(
    expect.arrayContaining(['kuberay-operator', 'training-operator', 'eventing-controller']),
  );
});

test('an optional component that a fork has broken is left out of its catalog, with a warning', async () => {
  const fork = scratchDir();
  const kustomizations = {
    example: 'resources: [../applications/feast]',
    'applications/feast': 'configMapGenerator: [{name: feast}]',
    'common/knative/knative-eventing/overlays/security': 'resources: [gone.yaml]',
  };
  for (const [path, text] of Object.entries(kustomizations)) {
    mkdirSync(join(fork, path), { recursive: true });
    writeFileSync(join(fork, path, 'kustomization.yaml'), text);
  }
  git(fork, ['init', '--quiet', '--initial-branch=main']);
  git(fork, ['add', '--all']);
  git(fork, ['commit', '--quiet', '--message', 'A fork']);

  const stderr = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  const catalog = await generateCatalog(
    await requestCatalog(undefined, { upstream: `${pathToFileURL(fork).href}#main` }),
  );
  const printed = stderr.mock.calls.join();
  stderr.mockRestore();
  expect(catalog.builds.map(({ name }) => name)).toEqual(['feast']);
  expect(printed).toMatch(/leaves out knative-eventing.*gone.yaml/s);
});
