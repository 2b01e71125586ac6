import { RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';

const VERSIONS = { '26.03.1': '1.30.10', '26.03': '1.28.10', 'v1.11.0': '1.28.10' };
const RETIRED = /gcr\.io\/istio-release|registry\.istio\.io|gcr\.io\/kubebuilder|k8s\.gcr\.io/;

describe.each(RELEASES)('Kubeflow %s', (release) => {
  test.each([true, 'gke', 'ambient', 'ambient-gke'] as const)(
    'with istio: %s runs one Istio, from Docker Hub',
    (istio) => {
      const { objects } = render({ release, components: { only: ['knative-serving'], istio } });
      expect(objects.filter((object) => RETIRED.test(JSON.stringify(object)))).toEqual([]);

      const { hub, tag } = JSON.parse(find(objects, 'ConfigMap', 'istio-sidecar-injector').data.values).global;
      const images = objects
        .filter(
          ({ apiVersion, metadata }) => apiVersion === 'apps/v1' && /^(istio|kube)-system$/.test(metadata.namespace),
        )
        .flatMap(({ spec }) => spec.template.spec.containers.map(({ image }) => image));
      const programs = ['install-cni', 'pilot', 'proxyv2', ...(String(istio).startsWith('ambient') ? ['ztunnel'] : [])];
      expect(new Set([...images, `${hub}/proxyv2:${tag}`])).toEqual(
        new Set(programs.map((program) => `docker.io/istio/${program}:${VERSIONS[release]}`)),
      );
      expect(find(objects, 'RequestAuthentication', 'dex-jwt').spec.jwtRules).toMatchObject([
        { jwksUri: 'http://dex.auth.svc.cluster.local:5556/dex/keys' },
      ]);
    },
  );
});
