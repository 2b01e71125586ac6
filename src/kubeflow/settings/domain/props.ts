import { z } from 'zod';
import { dnsName } from '../../../util/validate';
import { metadataSchema } from '../shared/schemas';

/** A cert-manager issuer that you provide. */
export interface IssuerRef {
  readonly name: string;
  /**
   * An `Issuer` must be in `istio-system`.
   * @default 'ClusterIssuer'
   */
  readonly kind?: string;
  /**
   * The API group of an external issuer.
   * @default 'cert-manager.io'
   */
  readonly group?: string;
}

/** Give one of the two. */
export interface CertificateSource {
  /**
   * cert-manager gets the certificate from this issuer, and renews it.
   * @default - `secretName` holds the certificate
   */
  readonly issuer?: IssuerRef;
  /**
   * An existing Secret in `istio-system`, with `tls.crt` and `tls.key`.
   * @default - `issuer` makes one
   */
  readonly secretName?: string;
}

export interface GatewayServiceProps {
  /** @default - LoadBalancer, or ClusterIP behind an Ingress */
  readonly type?: 'LoadBalancer' | 'NodePort' | 'ClusterIP';
  /** @default - none */
  readonly annotations?: Readonly<Record<string, string>>;
  /**
   * The networks that a LoadBalancer admits, such as `192.0.2.0/24`.
   * @default - any
   */
  readonly sourceRanges?: readonly string[];
}

export interface GatewayIngressProps {
  /** @default - the cluster's default IngressClass */
  readonly className?: string;
  /** @default - none */
  readonly annotations?: Readonly<Record<string, string>>;
}

export interface DomainProps {
  /** Such as `kubeflow.example.com`. */
  readonly host: string;
  /**
   * Where the certificate comes from. With `external`, a load balancer or Ingress controller holds it and forwards
   * plain HTTP. With `none`, passwords and cookies travel in the clear.
   */
  readonly tls: CertificateSource | 'external' | 'none';
  /**
   * Whether the gateway redirects HTTP to HTTPS. Behind an Ingress, that is up to its controller.
   * @default - true with TLS and without an Ingress
   */
  readonly redirect?: boolean;
  /**
   * The Service that exposes the gateway.
   * @default - a LoadBalancer; none with `ingress`, or with an Istio of your own
   */
  readonly service?: GatewayServiceProps;
  /**
   * An Ingress in front of the gateway. TLS then ends there.
   * @default - none
   */
  readonly ingress?: GatewayIngressProps;
  /**
   * Gives each model and Knative Service the host `NAME-NAMESPACE.servingDomain`. It needs wildcard DNS.
   * @default - models are served at `host/serving/NAMESPACE/NAME` only
   */
  readonly servingDomain?: string;
}

const hostSchema = dnsName.regex(
  /^(?!.*[^.]{64}).*\.[a-z][^.]*$/,
  'use a full host name, such as kubeflow.example.com',
);

const certificateSchema = z
  .strictObject({
    issuer: z
      .strictObject({
        name: dnsName,
        kind: z
          .string()
          .regex(/^[A-Z][A-Za-z\d]*Issuer$|^Issuer$/, 'use ClusterIssuer, Issuer, or the kind of an external issuer')
          .default('ClusterIssuer'),
        group: dnsName.default('cert-manager.io'),
      })
      .optional(),
    secretName: dnsName.optional(),
  })
  .refine(({ issuer, secretName }) => !issuer !== !secretName, 'give either issuer or secretName');

const serviceSchema = z.strictObject({
  type: z.enum(['LoadBalancer', 'NodePort', 'ClusterIP']).optional(),
  annotations: metadataSchema.optional(),
  sourceRanges: z
    .array(z.union([z.cidrv4(), z.cidrv6()], 'use a network such as 192.0.2.0/24'))
    .min(1, 'an empty list would admit everyone; name a network, or leave it out')
    .optional(),
});

function isModelHost(host: string, servingDomain: string): boolean {
  const [label, ...rest] = host.split('.');
  return label!.includes('-') && rest.join('.') === servingDomain;
}

export const domainSchema = z
  .strictObject({
    host: hostSchema,
    tls: z.union(
      [z.enum(['external', 'none']), certificateSchema],
      'use { issuer: { name } }, { secretName }, "external" or "none"',
    ),
    redirect: z.boolean().optional(),
    service: serviceSchema.optional(),
    ingress: z.strictObject({ className: dnsName.optional(), annotations: metadataSchema.optional() }).optional(),
    servingDomain: hostSchema.optional(),
  })
  .refine(({ host, servingDomain }) => !servingDomain || !isModelHost(host, servingDomain), {
    path: ['host'],
    error:
      'a model could take this name, as models are NAME-PROFILE under servingDomain; use a host without a hyphen, or another servingDomain',
  })
  .refine(({ redirect, tls }) => !redirect || tls !== 'none', {
    path: ['redirect'],
    error: 'there is no HTTPS to redirect to; set tls, or remove this',
  })
  .refine(({ redirect, ingress }) => redirect === undefined || !ingress, {
    path: ['redirect'],
    error: 'the Ingress controller decides this; use its annotation in ingress.annotations, and remove this',
  })
  .refine((domain) => !domain.service?.sourceRanges || serviceTypeOf(domain) === 'LoadBalancer', {
    path: ['service', 'sourceRanges'],
    error: 'only a LoadBalancer has these; remove them',
  })
  .refine(({ service, ingress }) => !ingress || service?.type !== 'LoadBalancer', {
    path: ['service', 'type'],
    error: 'a LoadBalancer would offer plain HTTP beside the Ingress; use NodePort or ClusterIP',
  }) satisfies z.ZodType<DomainProps, DomainProps>;

export type Domain = z.output<typeof domainSchema>;

export function schemeOf({ tls }: Domain): 'http' | 'https' {
  return tls === 'none' ? 'http' : 'https';
}

export function serviceTypeOf({ service, ingress }: DomainProps): string {
  return service?.type ?? (ingress ? 'ClusterIP' : 'LoadBalancer');
}

export function certificateIssuerOf({ tls }: Domain): Required<IssuerRef> | undefined {
  return typeof tls === 'string' ? undefined : tls.issuer;
}

/** The Secret with the certificate, if the cluster holds it. */
export function tlsSecretOf({ tls }: Domain): string | undefined {
  return typeof tls === 'string' ? undefined : (tls.secretName ?? 'kubeflow-gateway-tls');
}

export const addressOf = (domain: Domain): string => `${schemeOf(domain)}://${domain.host}`;
