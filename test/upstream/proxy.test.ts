import { load } from 'js-yaml';
import { RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';

const PROXY_URL = 'http://proxy.example.org:3128';
const valuesOf = (env: any[] = []) => Object.fromEntries(env.map(({ name, value }) => [name, value]));

describe.each(RELEASES)('%s', (release) => {
  let objects: any[];
  beforeAll(() => {
    const profiles = [{ name: 'team', owner: 'admin@example.com' }];
    objects = render({ release, profiles, proxy: { url: PROXY_URL, noProxy: ['*.corp.example.org'] } }).objects;
  });
  const envOf = (name: string) => valuesOf(find(objects, 'Deployment', name).spec.template.spec.containers[0].env);

  test('the programs that call out use it, and no others', () => {
    const users = objects.filter(({ kind, spec }) => kind === 'Deployment' && JSON.stringify(spec).includes(PROXY_URL));
    expect(users.map(({ metadata }) => metadata.name).sort()).toEqual([
      'cert-manager',
      'controller',
      'dex',
      'istiod',
      'ml-pipeline',
      'ml-pipeline-ui',
    ]);
    expect(envOf('ml-pipeline-ui')).toMatchObject({ HTTPS_PROXY: PROXY_URL, NODE_USE_ENV_PROXY: '1' });
    expect(envOf('ml-pipeline-ui')).not.toHaveProperty('HTTP_PROXY');
  });

  test("so do the containers that store a step's logs, fetch a model or run a notebook", () => {
    const executor: any = load(find(objects, 'ConfigMap', 'workflow-controller-configmap').data.executor);
    expect(executor.imagePullPolicy).toBe('IfNotPresent');
    const lists = [
      executor.env,
      find(objects, 'ClusterStorageContainer', 'default').spec.container.env,
      find(objects, 'PodDefault', 'kubeflow-proxy', 'team').spec.env,
    ];
    for (const env of lists.map(valuesOf)) {
      expect(env).toMatchObject({ HTTP_PROXY: PROXY_URL, https_proxy: PROXY_URL, no_proxy: env.NO_PROXY });
      expect(env.NO_PROXY.split(',')).toEqual(
        expect.arrayContaining(['$(KUBERNETES_SERVICE_HOST)', '.kubeflow', '.svc', '.corp.example.org']),
      );
    }
  });

  test("every name by which Pipelines' API server can call a Service is called directly", () => {
    const direct: string[] = envOf('ml-pipeline').NO_PROXY.split(',');
    const names = objects
      .filter(({ kind }) => kind === 'Service')
      .flatMap(({ metadata: { name, namespace } }) => [
        // Old runs name the former store with its namespace.
        ...(namespace === 'kubeflow' && name !== 'minio-service' ? [name] : []),
        ...['', '.svc', '.svc.cluster.local'].map((rest) => `${name}.${namespace}${rest}`),
      ]);
    const isDirect = (host: string) => direct.some((each) => (each[0] === '.' ? host.endsWith(each) : host === each));
    expect(names.filter((host) => !isDirect(host))).toEqual([]);
    expect(['s3.eu-west-1.amazonaws.com', 'github.com', 'www.kubeflow.org'].filter(isDirect)).toEqual([]);
  });
});
