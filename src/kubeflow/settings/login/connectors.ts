import type { SecretKeyRef } from '../shared/secret-ref';
import type { Connector } from './connector-props';

/** How a connector's configuration gets values that cannot be written into it. */
export interface ConnectorInputs {
  /** Text that Dex expands to the Secret's value. */
  secret(ref: SecretKeyRef): string;
  /** The path of a file with the Secret's value. */
  file(ref: SecretKeyRef): string;
  /** Text that Dex expands to exactly this. */
  literal(text: string): string;
}

/** The connector's `config`, in Dex's own words. */
export function connectorConfig(connector: Connector, dexIssuer: string, inputs: ConnectorInputs): object {
  if (connector.type === 'ldap') return ldapConfig(connector, inputs);
  const client = {
    clientID: inputs.literal(connector.clientId),
    clientSecret: inputs.secret(connector.clientSecret),
    redirectURI: `${dexIssuer}/callback`,
  };
  const literals = (texts: readonly string[] | undefined): string[] | undefined => texts?.map(inputs.literal);
  switch (connector.type) {
    case 'oidc':
      return {
        ...client,
        issuer: inputs.literal(connector.issuer),
        // A list replaces Dex's own two, without which a login has no name and no address. Dex adds openid.
        scopes: literals(
          connector.scopes &&
            [...new Set(['profile', 'email', ...connector.scopes])].filter((scope) => scope !== 'openid'),
        ),
        // Kubeflow goes by the address alone, but Dex would refuse a user who has no name claim.
        userNameKey: 'email',
        // Dex ignores allowedGroups without this.
        insecureEnableGroups: connector.groups && true,
        allowedGroups: literals(connector.groups),
        getUserInfo: connector.getUserInfo,
        insecureSkipEmailVerified: connector.insecureSkipEmailVerified,
        rootCAs: connector.rootCa && [inputs.file(connector.rootCa)],
      };
    case 'github':
      return {
        ...client,
        orgs: connector.orgs.map(({ name, teams }) => ({ name, teams: literals(teams) })),
        teamNameField: 'name',
        hostName: connector.hostName,
      };
    case 'microsoft':
      return {
        ...client,
        tenant: connector.tenant,
        groups: connector.groups,
        groupNameFormat: 'id',
        // With all of a user's groups, the token can outgrow a cookie.
        useGroupsAsWhitelist: true,
        emailToLowercase: true,
      };
    case 'google':
      return { ...client, hostedDomains: connector.hostedDomains };
  }
}

function ldapConfig(connector: Extract<Connector, { type: 'ldap' }>, inputs: ConnectorInputs): object {
  const { host, startTls, rootCa, bindDn, bindPassword } = connector;
  const { baseDn, ...search } = connector.userSearch;
  return {
    // Dex would pick 636 even for StartTLS.
    host: host.includes(':') ? host : `${host}:${startTls ? 389 : 636}`,
    startTLS: startTls,
    rootCA: rootCa && inputs.file(rootCa),
    bindDN: bindDn && inputs.literal(bindDn),
    bindPW: bindPassword && inputs.secret(bindPassword),
    userSearch: Object.fromEntries(
      Object.entries({ baseDN: baseDn, ...search }).map(([field, value]) => [field, value && inputs.literal(value)]),
    ),
  };
}
