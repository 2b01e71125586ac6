import { z } from 'zod';
import { dnsLabel, unique } from '../../../util/validate';
import { emailSchema, httpsUrl, text } from '../shared/schemas';
import { type ConnectorProps, connectorSchema } from './connector-props';

export interface UserProps {
  /** What the user logs in with, and what Profiles name as their owner. `bootstrap` generates the password. */
  readonly email: string;
}

/** An issuer of JSON Web Tokens that programs send as `Authorization: Bearer`. It can name any user, so trust it. */
export interface TokenIssuerProps {
  /** Names its RequestAuthentication. */
  readonly name: string;
  /** The tokens' `iss`. */
  readonly issuer: string;
  /** A token's `aud` must be one of these. */
  readonly audiences: readonly string[];
  /**
   * The claim that is the user's name in Profiles.
   * @default 'sub'
   */
  readonly userClaim?: string;
  /**
   * Where Istio fetches the public keys.
   * @default - from the issuer's discovery document
   */
  readonly jwksUri?: string;
  /**
   * The public keys themselves, as JSON, for an issuer that Istio cannot reach.
   * @default - fetched
   */
  readonly jwks?: string;
}

export interface LoginProps {
  /**
   * Users whom Dex knows itself.
   * @default - none
   */
  readonly users?: readonly UserProps[];
  /**
   * Identity providers that Dex asks.
   * @default - none
   */
  readonly connectors?: readonly ConnectorProps[];
  /**
   * Issuers of machine tokens.
   * @default - none
   */
  readonly tokenIssuers?: readonly TokenIssuerProps[];
}

// "d" is the private part of an RSA or EC key, and "k" a shared secret.
const publicKeys = z.object({
  keys: z.array(z.object({ kty: z.string(), d: z.never().optional(), k: z.never().optional() })).min(1),
});

function arePublicKeys(json: string): boolean {
  try {
    return publicKeys.safeParse(JSON.parse(json)).success;
  } catch {
    return false;
  }
}

const tokenIssuerSchema = z
  .strictObject({
    name: dnsLabel,
    issuer: httpsUrl,
    audiences: z.array(text).min(1, 'name one, or tokens meant for any other service would be accepted'),
    userClaim: text.default('sub'),
    jwksUri: z.url({ protocol: /^https?$/, error: 'use an HTTP or HTTPS URL' }).optional(),
    jwks: z
      .string()
      .trim()
      .refine(arePublicKeys, 'use JSON of the form {"keys": [...]}, with public keys only')
      .optional(),
  })
  .refine(({ jwks, jwksUri }) => !(jwks && jwksUri), 'give either jwks or jwksUri')
  .refine(({ issuer, jwks, jwksUri }) => jwks ?? jwksUri ?? !issuer.startsWith('https://kubernetes.default'), {
    path: ['jwks'],
    error: "Istio cannot fetch the API server's keys; give the output of: kubectl get --raw /openid/v1/jwks",
  });

export const loginSchema = z
  .strictObject({
    users: z
      .array(z.strictObject({ email: emailSchema }))
      .check(unique('email'))
      .default([]),
    connectors: z.array(connectorSchema).check(unique('id')).default([]),
    tokenIssuers: z.array(tokenIssuerSchema).check(unique('name'), unique('issuer')).default([]),
  })
  .prefault({}) satisfies z.ZodType<LoginProps>;

export type LoginSettings = z.output<typeof loginSchema>;
