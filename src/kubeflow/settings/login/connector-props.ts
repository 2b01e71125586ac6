import { z } from 'zod';
import { dnsLabel, dnsName } from '../../../util/validate';
import { type SecretKeyRef, secretKeyRefSchema } from '../shared/secret-ref';
import { httpsUrl, text } from '../shared/schemas';

export interface CommonConnectorProps {
  /**
   * Tells two connectors of one type apart.
   * @default - its type
   */
  readonly id?: string;
  /**
   * The text on its login button.
   * @default - the provider's name
   */
  readonly name?: string;
}

/** Register `https://HOST/dex/callback` with the provider as the redirect URI. */
export interface OAuthConnectorProps extends CommonConnectorProps {
  readonly clientId: string;
  /** In the namespace `auth`. */
  readonly clientSecret: SecretKeyRef;
}

export interface OidcConnectorProps extends OAuthConnectorProps {
  readonly type: 'oidc';
  /** Exactly as the provider's discovery document has it. */
  readonly issuer: string;
  /**
   * Scopes besides `openid`, `profile` and `email`, which are always requested.
   * @default - none
   */
  readonly scopes?: readonly string[];
  /**
   * Only members of one of these may log in. The provider must send a `groups` claim.
   * @default - everyone whom the provider admits
   */
  readonly groups?: readonly string[];
  /**
   * Also read claims from the UserInfo endpoint, for a provider whose tokens lack them.
   * @default false
   */
  readonly getUserInfo?: boolean;
  /**
   * Accept a token without `email_verified`; one where it is false is still refused. Safe only if users cannot choose their address.
   * @default false
   */
  readonly insecureSkipEmailVerified?: boolean;
  /**
   * A private CA's certificate in PEM, in the namespace `auth`.
   * @default - the public CAs
   */
  readonly rootCa?: SecretKeyRef;
}

export interface GitHubOrg {
  /** As in its address, and in the same case. */
  readonly name: string;
  /** @default - every member of the organization */
  readonly teams?: readonly string[];
}

export interface GitHubConnectorProps extends OAuthConnectorProps {
  readonly type: 'github';
  /** Only their members may log in. */
  readonly orgs: readonly GitHubOrg[];
  /**
   * The host of a GitHub Enterprise Server.
   * @default - github.com
   */
  readonly hostName?: string;
}

export interface MicrosoftConnectorProps extends OAuthConnectorProps {
  readonly type: 'microsoft';
  /** The ID or domain of the Entra ID tenant whose users may log in. */
  readonly tenant: string;
  /**
   * Object IDs. Only members of one of these may log in.
   * @default - the whole tenant
   */
  readonly groups?: readonly string[];
}

export interface GoogleConnectorProps extends OAuthConnectorProps {
  readonly type: 'google';
  /** The Google Workspace domains whose users may log in. */
  readonly hostedDomains: readonly string[];
}

export interface LdapUserSearch {
  readonly baseDn: string;
  /**
   * Only entries that match may log in.
   * @default - every entry
   */
  readonly filter?: string;
  /**
   * The attribute that users type.
   * @default 'uid'
   */
  readonly username?: string;
  /** @default 'DN' */
  readonly idAttr?: string;
  /** @default 'mail' */
  readonly emailAttr?: string;
  /** @default 'cn' */
  readonly nameAttr?: string;
}

export interface LdapConnectorProps extends CommonConnectorProps {
  readonly type: 'ldap';
  /** `host` or `host:port`. The port is 636, or 389 with `startTls`, unless given. */
  readonly host: string;
  /**
   * Connect in the clear and then switch to TLS, in place of LDAPS.
   * @default false
   */
  readonly startTls?: boolean;
  /**
   * A private CA's certificate in PEM, in the namespace `auth`.
   * @default - the public CAs
   */
  readonly rootCa?: SecretKeyRef;
  /**
   * The account that searches.
   * @default - an anonymous search
   */
  readonly bindDn?: string;
  /**
   * Its password, in the namespace `auth`.
   * @default - an anonymous search
   */
  readonly bindPassword?: SecretKeyRef;
  readonly userSearch: LdapUserSearch;
}

export type ConnectorProps =
  OidcConnectorProps | GitHubConnectorProps | MicrosoftConnectorProps | GoogleConnectorProps | LdapConnectorProps;

const id = dnsLabel.refine((name) => name !== 'local', 'choose another: Dex uses "local" for its own users');
const common = (type: string, name: string): { id: z.ZodDefault<typeof id>; name: z.ZodDefault<typeof text> } => ({
  id: id.default(type),
  name: text.default(name),
});
const client = { clientId: text, clientSecret: secretKeyRefSchema };

const NOT_EVERYONE = 'name at least one: an empty list admits everyone';
const names = z.array(text).min(1, NOT_EVERYONE);

/** Microsoft's tenants that are no single organization's. The last holds all personal accounts. */
const SHARED_TENANTS = 'common|consumers|organizations|9188040d-6c67-4c5b-b112-36a304b66dad';
/** Issuers at which anyone can get an account. */
const PUBLIC_ISSUER = new RegExp(
  String.raw`^https://(gitlab\.com|login\.microsoftonline\.com/(${SHARED_TENANTS}))(/|$)`,
  'i',
);

export const connectorSchema = z.discriminatedUnion(
  'type',
  [
    z
      .strictObject({
        type: z.literal('oidc'),
        ...common('oidc', 'OpenID Connect'),
        ...client,
        // Google sends no groups, so nothing could limit who logs in.
        issuer: httpsUrl.regex(
          /^(?!https:\/\/accounts\.google\.com(\/|$))/i,
          'anyone can get an account there; use the type google',
        ),
        scopes: z.array(text).optional(),
        groups: names.optional(),
        getUserInfo: z.boolean().optional(),
        insecureSkipEmailVerified: z.boolean().optional(),
        rootCa: secretKeyRefSchema.optional(),
      })
      .refine(({ issuer, groups }) => groups ?? !PUBLIC_ISSUER.test(issuer), {
        path: ['issuer'],
        error: 'anyone can get an account there; give groups, or use an issuer of your own',
      }),
    z.strictObject({
      type: z.literal('github'),
      ...common('github', 'GitHub'),
      ...client,
      orgs: z
        .array(
          z.strictObject({
            name: z.string().regex(/^[\w-]+$/, "use the name in the organization's address, not its display name"),
            teams: names.optional(),
          }),
        )
        .min(1, NOT_EVERYONE),
      hostName: dnsName
        .refine((host) => host !== 'github.com', 'it is for GitHub Enterprise Server; leave it out')
        .optional(),
    }),
    z.strictObject({
      type: z.literal('microsoft'),
      ...common('microsoft', 'Microsoft'),
      ...client,
      tenant: z
        .string()
        .regex(
          new RegExp(String.raw`^(?!(${SHARED_TENANTS})$)[a-z\d.-]+$`, 'i'),
          'use the ID or domain of your own tenant',
        ),
      groups: z
        .array(z.guid("use the group's object ID: anyone who may create a group can give it a name").toLowerCase())
        .min(1, NOT_EVERYONE)
        .optional(),
    }),
    z.strictObject({
      type: z.literal('google'),
      ...common('google', 'Google'),
      ...client,
      hostedDomains: z.array(dnsName).min(1, NOT_EVERYONE),
    }),
    z
      .strictObject({
        type: z.literal('ldap'),
        ...common('ldap', 'LDAP'),
        host: z.string().regex(/^[a-z\d.-]+(:\d{1,5})?$/i, 'use host or host:port, without ldap://'),
        startTls: z.boolean().optional(),
        rootCa: secretKeyRefSchema.optional(),
        bindDn: text.optional(),
        bindPassword: secretKeyRefSchema.optional(),
        userSearch: z.strictObject({
          baseDn: text,
          filter: z
            .string()
            .regex(/^\(.*\)$/, 'put the filter in parentheses, as in (objectClass=person)')
            .optional(),
          username: text.default('uid'),
          idAttr: text.default('DN'),
          emailAttr: text.default('mail'),
          nameAttr: text.default('cn'),
        }),
      })
      .refine(({ bindDn, bindPassword }) => !bindDn === !bindPassword, 'give both bindDn and bindPassword, or neither'),
  ],
  'use a connector whose type is oidc, github, microsoft, google or ldap',
) satisfies z.ZodType<ConnectorProps>;

export type Connector = z.output<typeof connectorSchema>;
