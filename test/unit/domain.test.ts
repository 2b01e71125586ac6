import { ApiObject } from 'cdk8s';
import type { KubeflowProps } from '../../src';
import { FULL_ACCESS, HOST } from '../support/access';
import { createKubeflow, find, objectsIn, patchesOf } from '../support/synth';

function synthesize(domain: KubeflowProps['domain'], props: Partial<KubeflowProps> = {}) {
  const { kubeflow } = createKubeflow({ domain, components: { only: ['notebooks'] }, ...props });
  const { plan, files } = kubeflow.synthesize();
  const { merge } = patchesOf(kubeflow.object('Gateway', 'kubeflow-gateway')).find(
    ({ origin }) => origin === 'domain',
  ) as any;
  return { plan, servers: merge.spec.servers, objects: objectsIn(files, 'manifests/kubeflow-domain/') };
}

test.each(['by-kind', 'compact'] as const)(
  'nothing waits for the certificate or the address, with %s waves',
  (waves) => {
    const { plan, objects } = synthesize(FULL_ACCESS.domain, { waves, components: {} });
    expect(plan.applications.at(-1)!.name).toBe('kubeflow-domain');
    expect(objects.map(({ kind }) => kind).sort()).toEqual(['Certificate', 'NetworkPolicy', 'Service']);
    for (const { metadata } of objects) {
      expect(metadata.annotations).toMatchObject({
        'argocd.argoproj.io/sync-wave': '100',
        'argocd.argoproj.io/ignore-healthcheck': 'true',
      });
    }
  },
);

test('an existing certificate is a Secret that bootstrap checks for', () => {
  const { plan, servers, objects } = synthesize({ host: HOST, tls: { secretName: 'wildcard' }, redirect: false });
  expect(plan.credentials).toContainEqual({
    namespace: 'istio-system',
    name: 'wildcard',
    keys: ['tls.crt', 'tls.key'],
  });
  expect(servers.map(({ tls }: any) => tls)).toEqual([undefined, { mode: 'SIMPLE', credentialName: 'wildcard' }]);
  expect(objects.map(({ kind }) => kind)).not.toContain('Certificate');
});

test('behind a load balancer with the certificate, port 443 is plain and port 80 redirects', () => {
  const { servers } = synthesize({ host: HOST, tls: 'external' });
  expect(servers).toMatchObject([
    { hosts: [HOST], port: { number: 80 }, tls: { httpsRedirect: true } },
    { hosts: [HOST], port: { number: 443, protocol: 'HTTP' } },
  ]);
});

test('an Ingress ends TLS, so the gateway does not redirect its plain requests', () => {
  const { servers, objects } = synthesize({
    host: HOST,
    tls: { issuer: { name: 'acme' } },
    ingress: { className: 'nginx' },
  });
  expect(servers).toEqual([{ hosts: [HOST], port: { name: 'http', number: 80, protocol: 'HTTP' } }]);
  expect(find(objects, 'Ingress', 'kubeflow-gateway').spec).toMatchObject({
    ingressClassName: 'nginx',
    tls: [{ hosts: [HOST], secretName: find(objects, 'Certificate', 'kubeflow-gateway').spec.secretName }],
    rules: [
      {
        host: HOST,
        http: { paths: [{ backend: { service: { name: 'istio-ingressgateway', port: { number: 80 } } } }] },
      },
    ],
  });
  expect(objects.map(({ kind }) => kind)).not.toContain('Service');
  expect(find(objects, 'NetworkPolicy', 'kubeflow-gateway-acme').spec.ingress[0].ports[0].port).toBe(8089);
});

test('an Ingress leads to the Service that carries your annotations', () => {
  const { objects } = synthesize({ host: HOST, tls: 'external', ingress: {}, service: { annotations: { a: 'b' } } });
  expect(find(objects, 'Service', 'kubeflow-gateway')).toMatchObject({
    metadata: { annotations: { a: 'b' } },
    spec: { type: 'ClusterIP' },
  });
  expect(find(objects, 'Ingress', 'kubeflow-gateway').spec.rules[0].http.paths[0].backend.service.name).toBe(
    'kubeflow-gateway',
  );
});

test('with your own Istio and cert-manager, only the Certificate is added', () => {
  const { objects } = synthesize(
    { host: HOST, tls: { issuer: { name: 'acme' } } },
    { components: { istio: 'external', 'cert-manager': 'external' } },
  );
  expect(objects.map(({ kind }) => kind)).toEqual(['Certificate']);
});

test('a domain and connectors need none of the applications', () => {
  const { servers, plan } = synthesize(
    { host: HOST, tls: 'none' },
    { login: FULL_ACCESS.login, components: { only: ['kubeflow-gateway'], dashboard: false } },
  );
  expect(servers).toEqual([{ hosts: [HOST], port: { name: 'http', number: 80, protocol: 'HTTP' } }]);
  expect(plan.credentials.map(({ name }) => name)).toContain('identity');
});

test.each(['by-kind', 'compact'] as const)('in a single Application they come last too, with %s waves', (waves) => {
  const { plan } = synthesize(FULL_ACCESS.domain, { waves, components: {}, topology: 'single-application' });
  const last = Math.max(...plan.objects.map(({ wave }) => wave));
  const entrance = plan.objects.filter(({ component }) => component === 'domain');
  expect(entrance.map(({ wave }) => wave)).toEqual([last, last, last]);
});

describe('an ACME issuer of the installation', () => {
  const [http01, dns01] = [{ http01: { ingress: {} } }, { dns01: { route53: {} } }];
  const synthesizeWith = (domain: object, solvers: object[], name = 'acme') => {
    const { kubeflow } = createKubeflow({ domain: { host: HOST, tls: { issuer: { name: 'acme' } }, ...domain } });
    new ApiObject(kubeflow.layers.extensions, 'issuer', {
      apiVersion: 'cert-manager.io/v1',
      kind: 'ClusterIssuer',
      metadata: { name },
      spec: { acme: { solvers } },
    });
    return () => kubeflow.synthesize();
  };

  test('is refused if it could never get the certificate', () => {
    expect(synthesizeWith({}, [http01])).toThrow('asks for a login on their path. Give it a dns01 solver');
    expect(synthesizeWith({ ingress: {}, servingDomain: 'models.test' }, [http01])).toThrow('prove *.models.test');
  });

  test('is accepted with DNS-01, behind an Ingress, or when it is for something else', () => {
    expect(synthesizeWith({}, [http01, dns01])).not.toThrow();
    expect(synthesizeWith({ ingress: {} }, [http01])).not.toThrow();
    expect(synthesizeWith({}, [http01], 'other')).not.toThrow();
  });
});

describe('the entrance', () => {
  const gateway = { name: 'public', namespace: 'gateways', sectionName: 'https' };

  test("a Gateway of the user's gets a route to upstream's Service, and nothing else is exposed", () => {
    const { objects, servers } = synthesize({ host: HOST, tls: 'external', gateway });
    expect(objects.map(({ kind }) => kind).sort()).toEqual(['HTTPRoute', 'NetworkPolicy']);
    expect(find(objects, 'HTTPRoute', 'kubeflow-gateway', 'istio-system').spec).toMatchObject({
      parentRefs: [gateway],
      hostnames: [HOST],
      rules: [{ backendRefs: [{ name: 'istio-ingressgateway', port: 80 }] }],
    });
    expect(servers).toEqual([{ hosts: [HOST], port: { name: 'http', number: 80, protocol: 'HTTP' } }]);
  });

  test('an Ingress whose controller holds the certificate has no tls block', () => {
    const { objects } = synthesize({ host: `${HOST}:8443`, tls: 'external', ingress: {} });
    expect(find(objects, 'Ingress', 'kubeflow-gateway').spec).toEqual({
      rules: [expect.objectContaining({ host: HOST })],
    });
  });

  const [nodePort, tls] = [{ service: { type: 'NodePort' } }, { secretName: 'tls' }] as const;
  test.each([
    [{ host: `${HOST}:30080`, tls: 'none', ...nodePort }, `http://${HOST}:30080`, ['80>8080@30080']],
    [{ host: `${HOST}:30443`, tls, ...nodePort }, `https://${HOST}:30443`, ['443>8443@30443']],
    [{ host: `${HOST}:8443`, tls, ...nodePort }, `https://${HOST}:8443`, ['443>8443']],
    [{ host: `${HOST}:443`, tls, ...nodePort }, `https://${HOST}`, ['80>8080', '443>8443']],
    [{ host: HOST, tls: 'external', ...nodePort }, `https://${HOST}`, ['80>8080', '443>8443']],
    [{ host: HOST, tls: 'none', ...nodePort }, '', ['80>8080']],
    [{ host: `${HOST}:9443`, tls }, `https://${HOST}:9443`, ['9443>8443']],
    [{ host: `${HOST}:443`, tls: 'none' }, `http://${HOST}:443`, ['443>8080']],
  ] as const)('with %j a browser logs in at "%s"', (domain, origin, ports) => {
    const { kubeflow } = createKubeflow({ domain, components: { only: ['notebooks'] } });
    const textOf = (name: string, key: string) => patchesOf(kubeflow.object('ConfigMap', name)).at(-1).merge.data[key];
    const settings = textOf('oauth2-proxy', 'oauth2_proxy.cfg');
    expect(settings).toContain(`login_url = "${origin}/dex/auth"`);
    expect(settings).toContain(`redirect_url = "${origin}/oauth2/callback"`);
    expect(settings.includes('relative_redirect_url = true')).toBe(origin === '');
    expect(textOf('dex', 'config.yaml')).toContain(`- ${origin}/oauth2/callback`);

    const { objects, servers } = synthesize(domain);
    const shown = find(objects, 'Service', 'kubeflow-gateway').spec.ports.map(
      ({ port, targetPort, nodePort: onNode }: any) => `${port}>${targetPort}${onNode ? `@${onNode}` : ''}`,
    );
    expect([shown, servers[0].hosts]).toEqual([ports, [HOST]]);
  });

  test.each([
    [{ host: `${HOST}:70000`, tls }, 'use a port from 1 to 65535'],
    [{ host: `https://${HOST}:8443`, tls }, 'domain.host'],
    [{ host: `${HOST}:8443`, tls, redirect: true }, "lose the host's port"],
    [{ host: HOST, tls, gateway }, 'the Gateway holds the certificate'],
    [{ host: HOST, tls: 'external', gateway, ingress: {} }, 'either ingress or gateway'],
    [{ host: HOST, tls: 'external', gateway, service: { type: 'LoadBalancer' } }, 'plain HTTP beside'],
  ] as const)('%j is refused', (domain, message) => expect(() => synthesize(domain)).toThrow(message));
});
