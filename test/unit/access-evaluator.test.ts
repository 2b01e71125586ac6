import { Mesh, type Request } from '../access/mesh';
import { Network } from '../access/network';
import { type Pod, podOf } from '../access/objects';

const object = (kind: string, namespace: string, spec: object) => ({ kind, metadata: { name: 'it', namespace }, spec });
const BASE = [
  { kind: 'ConfigMap', metadata: { name: 'istio' }, data: { mesh: '{ rootNamespace: root, trustDomain: test }' } },
  ...['a', 'b'].map((name) => ({ kind: 'Namespace', metadata: { name, labels: { 'istio-injection': 'enabled' } } })),
];
const pod = (namespace: string, labels = {}) =>
  podOf(BASE, namespace, {
    metadata: { labels },
    spec: { containers: [{ ports: [{ name: 'web', containerPort: 80 }] }] },
  });
const [server, neighbour, client] = [pod('a', { app: 'server' }), pod('a'), pod('b', { app: 'client' })];
const bare = pod('b', { 'sidecar.istio.io/inject': 'false' });

describe('the mesh', () => {
  const GET: Request = { method: 'GET', path: '/data/one' };
  const policy = (spec: object, namespace = 'a') => object('AuthorizationPolicy', namespace, spec);
  const allow = (...rules: object[]) => policy({ rules });
  const deny = (...rules: object[]) => policy({ action: 'DENY', rules });
  const to = (operation: object) => ({ to: [{ operation }] });
  const from = (source: object) => ({ from: [{ source }] });
  const meshOf = (objects: any[]) => new Mesh([...BASE, ...objects]);
  const passes = (objects: any[], request = GET, caller = client) =>
    !meshOf(objects).deliver(caller, server, 80, request).refusal;

  test.each([
    ['no policy', true, []],
    ['an ALLOW policy without rules', false, [policy({})]],
    ['one in the root namespace', false, [policy({}, 'root')]],
    ['one in another namespace', true, [policy({}, 'b')]],
    ['one for other pods', true, [policy({ selector: { matchLabels: { app: 'other' } } })]],
    ['a second that allows', true, [policy({}), allow({})]],
    ['DENY before ALLOW', false, [allow({}), deny(to({ paths: ['/data/*'] }))]],
    ['a DENY that misses', true, [deny(to({ paths: ['/data/*'], methods: ['POST'] }))]],
    ['a suffix', true, [allow(to({ paths: ['*/one'] }))]],
    ['a star in the middle', false, [allow(to({ paths: ['/*/one'] }))]],
    ['an empty list', true, [allow(from({ principals: [] }))]],
    ['an excluded port', false, [allow(to({ notPorts: ['80'] }))]],
    [
      'the right caller and the wrong method',
      false,
      [allow({ ...from({ namespaces: ['b'] }), ...to({ methods: ['PUT'] }) })],
    ],
    ['a header that must be absent', true, [allow({ when: [{ key: 'request.headers[user]', notValues: ['*'] }] })]],
  ])('with %s, a request passes: %s', (_, result, objects) => {
    expect(passes(objects)).toBe(result);
  });

  test('a caller has an identity only if its sidecar knows the service', () => {
    const byName = allow(from({ principals: ['test/ns/b/sa/default'] }));
    expect(passes([byName])).toBe(true);
    expect(passes([byName], GET, bare)).toBe(false);
    expect(passes([byName, object('Sidecar', 'root', { egress: [{ hosts: ['./*'] }] })])).toBe(false);
  });

  test('no policy guards a pod without a sidecar', () => {
    expect(meshOf([policy({}, 'root')]).deliver(server, bare, 80, GET)).toEqual({ request: GET });
  });

  test('without HTTP, a rule on paths allows nothing and denies all, but for the ports that it leaves out', () => {
    const connects = (only: object) => !meshOf([only]).deliver(client, server, 80).refusal;
    expect(connects(allow(to({ notPaths: ['/x'] })))).toBe(false);
    expect(connects(deny(to({ paths: ['/x'] })))).toBe(false);
    expect(connects(deny(to({ paths: ['/x'], ports: ['81'] })))).toBe(true);
  });

  test.each([
    ['/x/../d%61ta/one?a=b', false],
    ['/data%2Fone', true],
  ])('%s gets past a DENY of /data/one: %s', (path, result) => {
    expect(passes([deny(to({ paths: ['/data/one'] }))], { ...GET, path })).toBe(result);
  });

  describe('with tokens', () => {
    const token = { iss: 'issuer', aud: 'us', sub: '1', email: 'me' };
    const outputClaimToHeaders = [{ header: 'user', claim: 'email' }];
    const check = object('RequestAuthentication', 'root', {
      jwtRules: [{ issuer: 'issuer', audiences: ['us'], outputClaimToHeaders }],
    });
    const needsToken = allow(from({ requestPrincipals: ['issuer/1'] }));

    test('a bad token is refused, and a missing one only by a policy', () => {
      expect(passes([check], { ...GET, token: { ...token, iss: 'other' } })).toBe(false);
      expect(passes([check], { ...GET, token: { ...token, aud: 'other' } })).toBe(false);
      expect(passes([check])).toBe(true);
      expect(passes([check, needsToken])).toBe(false);
      expect(passes([check, needsToken], { ...GET, token })).toBe(true);
      expect(passes([needsToken], { ...GET, token })).toBe(false);
    });

    test("the claim replaces the caller's header, and the token goes no further", () => {
      const sent = { ...GET, headers: { user: 'forged' } };
      const deliver = (request: Request) => meshOf([check]).deliver(client, server, 80, request);
      expect(deliver({ ...sent, token })).toEqual({ request: { ...GET, headers: { user: 'me' } } });
      expect(deliver(sent)).toEqual({ request: { ...GET, headers: {} } });
    });

    test('CUSTOM comes first, and turns a session into a token', () => {
      const custom = policy({ action: 'CUSTOM', provider: { name: 'oauth2-proxy' }, rules: [{}] });
      expect(passes([custom, allow({})])).toBe(false);
      expect(passes([custom, check, needsToken], { ...GET, session: token })).toBe(true);
      expect(passes([custom, deny({})], { ...GET, session: token })).toBe(false);
    });
  });

  test.each([
    policy({ targetRefs: [] }),
    policy({ action: 'AUDIT' }),
    allow(from({ ipBlocks: ['192.0.2.0/24'] })),
    allow(to({ paths: ['/{*}/one'] })),
    allow({ when: [{ key: 'request.auth.claims[email]', values: ['me'] }] }),
    object('RequestAuthentication', 'a', { jwtRules: [{ issuer: 'issuer', fromParams: ['token'] }] }),
    object('PeerAuthentication', 'a', { mtls: { mode: 'STRICT' } }),
    object('EnvoyFilter', 'a', {}),
  ])('throws on the $kind $spec', (unknown) => {
    expect(() => meshOf([unknown])).toThrow('The evaluator does not know');
  });
});

describe('the network', () => {
  const policy = (...ingress: object[]) => object('NetworkPolicy', 'a', { podSelector: {}, ingress });
  const inB = { matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'In', values: ['b'] }] };
  const isClient = { matchLabels: { app: 'client' } };
  const callers: Record<string, Pod | undefined> = { outsider: undefined, neighbour, client, bare };
  const ALL = Object.keys(callers);

  test.each([
    ['no policy', ALL, []],
    ['one for other pods', ALL, [object('NetworkPolicy', 'a', { podSelector: isClient })]],
    ['no rule', [], [policy()]],
    ['no peer', ALL, [policy(), policy({ from: [] })]],
    ['a pod selector alone', ['neighbour'], [policy({ from: [{ podSelector: {} }] })]],
    ['a namespace selector alone', ['client', 'bare'], [policy({ from: [{ namespaceSelector: inB }] })]],
    ['both in one peer', ['client'], [policy({ from: [{ namespaceSelector: inB, podSelector: isClient }] })]],
    ["the port's name", ALL, [policy({ ports: [{ port: 'web' }] })]],
    ['another port', [], [policy({ ports: [{ port: 81 }] })]],
  ])('with %s admits %j', (_, admitted, objects) => {
    expect(ALL.filter((name) => new Network(objects).admits(callers[name], server, 80))).toEqual(admitted);
  });

  test.each([
    policy({ from: [{ ipBlock: { cidr: '192.0.2.0/24' } }] }),
    policy({ ports: [{ port: 80, endPort: 90 }] }),
    object('NetworkPolicy', 'a', { podSelector: {}, policyTypes: ['Egress'] }),
  ])('throws on $spec', (unknown) => {
    expect(() => new Network([unknown])).toThrow('The evaluator does not know');
  });
});
