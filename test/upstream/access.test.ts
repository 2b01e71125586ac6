import { parse } from 'smol-toml';
import { parseYaml } from '../../src/kubernetes/yaml';
import { FULL_ACCESS, HOST } from '../support/access';
import { RELEASES } from '../support/mirror';
import { render } from '../support/render';
import { find } from '../support/synth';

describe.each(RELEASES)('Kubeflow %s with a domain and every way to log in', (release) => {
  let objects: any[];
  let credentials: readonly object[];
  let dex: any;
  const data = (name: string, namespace?: string) => find(objects, 'ConfigMap', name, namespace).data;
  beforeAll(() => {
    const rendered = render({ release, ...FULL_ACCESS });
    objects = rendered.objects;
    credentials = rendered.plan.credentials;
    dex = parseYaml(data('dex')['config.yaml']);
  });

  test('the gateway serves the domain with its certificate', () => {
    const hosts = [HOST, '*.models.example.org'];
    const { spec } = find(objects, 'Certificate', 'kubeflow-gateway', 'istio-system');
    expect(spec).toMatchObject({ dnsNames: hosts, issuerRef: { kind: 'ClusterIssuer', name: 'letsencrypt' } });
    expect(find(objects, 'Gateway', 'kubeflow-gateway').spec.servers).toMatchObject([
      { hosts, port: { number: 80 }, tls: { httpsRedirect: true } },
      { hosts, port: { number: 443, protocol: 'HTTPS' }, tls: { credentialName: spec.secretName } },
    ]);
  });

  test("the load balancer leads to the same pods and ports as upstream's Service", () => {
    const upstream = find(objects, 'Service', 'istio-ingressgateway').spec;
    const { spec, metadata } = find(objects, 'Service', 'kubeflow-gateway');
    expect(spec).toMatchObject({
      type: 'LoadBalancer',
      selector: upstream.selector,
      loadBalancerSourceRanges: ['192.0.2.0/24'],
    });
    expect(upstream.ports.filter(({ name }: any) => name !== 'status-port')).toMatchObject(spec.ports);
    expect(metadata.annotations['example.com/scheme']).toBe('internal');
    const policies = objects.filter(
      ({ kind, metadata }) => kind === 'NetworkPolicy' && metadata.namespace === 'istio-system',
    );
    const opened = policies.filter(({ metadata }) => metadata.name === 'kubeflow-gateway');
    expect(opened).toHaveLength(release === 'v1.11.0' ? 0 : 1);
    expect(policies.length > 0).toBe(opened.length > 0);
  });

  test('models get addresses in the domain', () => {
    expect(Object.keys(data('config-domain')).filter((key) => key !== '_example')).toEqual(['models.example.org']);
    expect(data('config-network')).toMatchObject({
      'default-external-scheme': 'https',
      'domain-template': '{{ .Name }}-{{ .Namespace }}.{{ .Domain }}',
    });
    expect(JSON.parse(data('inferenceservice-config').ingress)).toMatchObject({
      ingressDomain: HOST,
      urlScheme: 'https',
      pathTemplate: '/serving/{{ .Namespace }}/{{ .Name }}',
      domainTemplate: '{{ .Name }}-{{ .Namespace }}.models.example.org',
      ingressGateway: 'kubeflow/kubeflow-gateway',
      disableIngressCreation: false,
    });
  });

  test('Dex, oauth2-proxy and Istio agree on the issuer', () => {
    const proxy = parse(data('oauth2-proxy')['oauth2_proxy.cfg']);
    const [rule] = find(objects, 'RequestAuthentication', 'dex-jwt').spec.jwtRules;
    expect([dex.issuer, proxy.oidc_issuer_url, rule.issuer]).toEqual(Array(3).fill(`https://${HOST}/dex`));
    expect(rule).toMatchObject({ jwksUri: proxy.oidc_jwks_url, forwardOriginalToken: true });
    expect(dex.staticClients[0].redirectURIs).toEqual([proxy.redirect_url]);
    expect([dex.expiry.idTokens, proxy.cookie_expire]).toEqual(['24h', '24h']);
    expect(dex.oauth2.grantTypes).toEqual(['authorization_code', 'refresh_token']);
  });

  test('a machine token sets the same headers as a login, at the same pods', () => {
    const [login, machine] = ['dex-jwt', 'token-issuer-ci'].map(
      (name) => find(objects, 'RequestAuthentication', name).spec,
    );
    const headers = (spec: any) => spec.jwtRules[0].outputClaimToHeaders.map(({ header }: any) => header).sort();
    expect(machine.selector).toEqual(login.selector);
    expect(headers(machine)).toEqual(headers(login));
    expect(machine.jwtRules[0]).toMatchObject({ issuer: 'https://ci.example.org', audiences: ['kubeflow'] });
  });

  test("once Dex has expanded its variables, connectors hold the Secrets' values and the text as it was given", () => {
    const pod = find(objects, 'Deployment', 'dex').spec.template.spec;
    const variables = new Map<string, string>(
      pod.containers[0].env.map(({ name, value, valueFrom }: any) => [
        name,
        value?.replaceAll('$$', '$') ?? `<${valueFrom.secretKeyRef?.name}/${valueFrom.secretKeyRef?.key}>`,
      ]),
    );
    const expand = (config: object) =>
      JSON.parse(JSON.stringify(config).replace(/\$\{(\w+)\}|\$(\w+)/g, (_, a, b) => variables.get(a ?? b) ?? ''));
    const [oidc, github, microsoft, google, ldap] = dex.connectors.map(({ config }: any) => expand(config));
    const client = { clientSecret: '<identity/client-secret>', redirectURI: `https://${HOST}/dex/callback` };
    expect(dex.connectors[0].name).toBe('Staff: "sso" # $HOME');
    expect(oidc).toMatchObject({
      ...client,
      insecureEnableGroups: true,
      allowedGroups: ['ml', 'cost$HOME'],
      userNameKey: 'email',
    });
    expect(oidc.scopes).toEqual(['profile', 'email', 'groups']);
    expect(github).toMatchObject({
      ...client,
      clientID: '0123',
      orgs: [{ name: 'example', teams: ['ml', '${USER}'] }],
    });
    expect(microsoft).toMatchObject({
      ...client,
      tenant: 'example.org',
      groups: ['0a1b2c3d-0000-0000-0000-000000000001'],
      groupNameFormat: 'id',
      useGroupsAsWhitelist: true,
    });
    expect(google).toMatchObject({ ...client, hostedDomains: ['example.org'] });
    expect(ldap).toMatchObject({
      host: 'ldap.example.org:389',
      bindDN: 'cn=dex$HOME$(USER),dc=example,dc=org',
      bindPW: '<identity/bind-password>',
      userSearch: { baseDN: 'ou=people,dc=example,dc=org', emailAttr: 'mail' },
    });

    expect(variables.get('DEX_CONTINUE_ON_CONNECTOR_FAILURE')).toBe('true');

    const mount = pod.containers[0].volumeMounts.find(({ mountPath }: any) => ldap.rootCA === `${mountPath}/value`);
    expect(pod.volumes).toContainEqual({
      name: mount.name,
      secret: { secretName: 'identity', items: [{ key: 'ca.crt', path: 'value' }] },
    });
    expect(credentials).toContainEqual({
      namespace: 'auth',
      name: 'identity',
      keys: ['bind-password', 'ca.crt', 'client-secret'],
    });
  });

  test('without TLS, no cookie is marked Secure', () => {
    const plain = render({ release, domain: { host: HOST, tls: 'none' } }).objects;
    const flags = plain
      .filter(({ kind }) => kind === 'ConfigMap')
      .flatMap((config) =>
        Object.entries(config.data ?? {}).filter(([key]) => /SECURE_COOKIES$|^FORCE_HTTPS$/.test(key)),
      );
    expect(flags.map(([, value]) => value)).toEqual(Array(5).fill('false'));
  });
});
