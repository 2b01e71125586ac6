import { toYaml } from '../../../kubernetes/yaml';
import { mainContainer, patchContainer, patchPod, remove, setData, setEnv } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { Shipped } from '../../../upstream/shipped';
import { nonEmpty } from '../../../util/collections';
import { digest } from '../../../util/text';
import type { Address, Change } from '../../setting';
import { requireSecret, type SecretKeyRef } from '../shared/secret-ref';
import { LOGIN_LIFETIME, loginAddresses } from './addresses';
import { connectorConfig, type ConnectorInputs } from './connectors';
import type { LoginSettings } from './props';

/** Replaces Dex's configuration, and with it upstream's public user. */
export function* dex(login: LoginSettings, release: Release, address: Address): Iterable<Change> {
  const server = release.role('dex.server');
  yield* release.installed('dex.sampleUser').map(remove);
  yield patchContainer(server, { envFrom: [{ secretRef: { name: release.role('dex.client').facts.name } }] });

  // One Secret for each user, since `bootstrap` never changes a Secret that exists.
  const users = login.users.map(({ email }) => {
    const id = digest(email.toLowerCase(), 12);
    return { email, id, secret: `dex-user-${id}`, variable: `PASSWORD_HASH_${id.toUpperCase()}` };
  });
  for (const { email, secret: name } of users) {
    const credential = {
      namespace: server.facts.namespace!,
      name,
      keys: ['hash'],
      generate: { hash: { bcrypt: name } },
    };
    yield { type: 'credential', credential };
    yield { type: 'login', login: { email, password: name } };
  }
  if (users.length > 0)
    yield setEnv(
      server,
      Object.fromEntries(users.map(({ secret, variable }) => [variable, { name: secret, key: 'hash' }])),
    );

  const { issuer, callback } = loginAddresses(release, address);
  const asked: Change[] = [];
  const inputs = connectorInputs(server, (change) => asked.push(change));
  const connectors = login.connectors.map((connector) => {
    const { type, id, name } = connector;
    return { type, id, name, config: connectorConfig(connector, issuer, inputs) };
  });
  yield* asked;
  // Otherwise one provider that is down keeps Dex 2.44 from starting, for every other way to log in too.
  if (connectors.length > 0)
    yield setEnv(server, { DEX_CONTINUE_ON_CONNECTOR_FAILURE: 'true', DEX_EXPAND_ENV: 'true' });
  const config = {
    issuer,
    storage: { type: 'kubernetes', config: { inCluster: true } },
    web: { http: '0.0.0.0:5556' },
    // Token exchange, which is on by default, takes a provider's tokens whatever their audience.
    oauth2: { skipApprovalScreen: true, grantTypes: ['authorization_code', 'refresh_token'] },
    expiry: { idTokens: LOGIN_LIFETIME },
    // Dex does not start without any way to log in.
    enablePasswordDB: users.length > 0 || connectors.length === 0,
    staticPasswords: users.map(({ email, id, variable }) => ({
      email,
      username: email,
      userID: id,
      hashFromEnv: variable,
    })),
    staticClients: [
      { name: 'Kubeflow', idEnv: 'OIDC_CLIENT_ID', secretEnv: 'OIDC_CLIENT_SECRET', redirectURIs: [callback] },
    ],
    connectors: nonEmpty(connectors),
  };
  yield setData(release.role('dex.configuration'), { 'config.yaml': toYaml(config) });
}

/** Each input that a connector asks for is added to Dex's pod. */
function connectorInputs(server: Shipped, ask: (change: Change) => void): ConnectorInputs {
  const declare = ({ name, key }: SecretKeyRef): string => {
    ask(requireSecret(server.facts.namespace!, { name, key }));
    return digest(`${name}/${key}`, 12);
  };
  return {
    secret(ref) {
      const variable = `CONNECTOR_SECRET_${declare(ref).toUpperCase()}`;
      ask(setEnv(server, { [variable]: ref }));
      return `\${${variable}}`;
    },
    file(ref) {
      const name = `connector-${declare(ref)}`;
      const mountPath = `/etc/dex/${name}`;
      ask(
        patchPod(server, {
          volumes: [{ name, secret: { secretName: ref.name, items: [{ key: ref.key, path: 'value' }] } }],
          containers: [{ name: mainContainer(server).name, volumeMounts: [{ name, mountPath, readOnly: true }] }],
        }),
      );
      return `${mountPath}/value`;
    },
    // Dex expands variables once, and knows no escape.
    literal(text) {
      if (text.includes('$')) ask(setEnv(server, { DOLLAR_SIGN: '$' }));
      return text.replaceAll('$', () => '${DOLLAR_SIGN}');
    },
  };
}
