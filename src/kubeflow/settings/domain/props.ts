import { z } from 'zod';
import { dnsLabel, dnsName } from '../../../util/validate';
import type { Address } from '../../setting';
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
  /** @default - LoadBalancer, or ClusterIP behind an Ingress or a Gateway */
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

/** A Gateway of the Gateway API, with a listener for the host that admits routes from `istio-system`. */
export interface GatewayRouteProps {
  readonly name: string;
  readonly namespace: string;
  /**
   * The name of the listener.
   * @default - all that fit
   */
  readonly sectionName?: string;
}

export interface DomainProps {
  /** As a browser names it, such as `kubeflow.example.com` or `kubeflow.example.com:30443`. */
  readonly host: string;
  /**
   * Where the certificate comes from. With `external`, a load balancer, Ingress controller or Gateway holds it and
   * forwards plain HTTP. With `none`, passwords and cookies travel in the clear.
   */
  readonly tls: CertificateSource | 'external' | 'none';
  /**
   * Whether the gateway redirects HTTP to HTTPS. Behind an Ingress or a Gateway, that is up to its controller.
   * @default - true with TLS on port 443, without either
   */
  readonly redirect?: boolean;
  /**
   * The Service that exposes the gateway.
   * @default - a LoadBalancer; none with `ingress` or `gateway`, or with an Istio of your own
   */
  readonly service?: GatewayServiceProps;
  /**
   * An Ingress in front of the gateway. TLS then ends there.
   * @default - none
   */
  readonly ingress?: GatewayIngressProps;
  /**
   * A Gateway of your own, on which Kubeflow gets an HTTPRoute. TLS then ends there.
   * @default - none
   */
  readonly gateway?: GatewayRouteProps;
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

const authoritySchema = z
  .string()
  .transform((text) => {
    const [, name = text, port] = /^(.*):(\d+)$/.exec(text) ?? [];
    return { name, port: port === undefined ? undefined : Number(port) };
  })
  .superRefine(({ name, port = 1 }, context) => {
    for (const { message } of hostSchema.safeParse(name).error?.issues ?? []) context.addIssue(message);
    if (port < 1 || port > 65_535) context.addIssue('use a port from 1 to 65535');
  });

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
    host: authoritySchema,
    tls: z.union(
      [z.enum(['external', 'none']), certificateSchema],
      'use { issuer: { name } }, { secretName }, "external" or "none"',
    ),
    redirect: z.boolean().optional(),
    service: serviceSchema.optional(),
    ingress: z.strictObject({ className: dnsName.optional(), annotations: metadataSchema.optional() }).optional(),
    gateway: z.strictObject({ name: dnsName, namespace: dnsLabel, sectionName: dnsName.optional() }).optional(),
    servingDomain: hostSchema.optional(),
  })
  .transform(({ host, ...rest }) => ({ ...rest, host: host.name, port: host.port }))
  .refine(({ host, servingDomain }) => !servingDomain || !isModelHost(host, servingDomain), {
    path: ['host'],
    error:
      'a model could take this name, as models are NAME-PROFILE under servingDomain; use a host without a hyphen, or another servingDomain',
  })
  .refine(({ redirect, tls }) => !redirect || tls !== 'none', {
    path: ['redirect'],
    error: 'there is no HTTPS to redirect to; set tls, or remove this',
  })
  .refine((domain) => domain.redirect === undefined || !isFronted(domain), {
    path: ['redirect'],
    error: 'the Ingress controller or the Gateway decides this; set it there, and remove this',
  })
  .refine((domain) => !domain.redirect || domain.tls === 'none' || !ownPortOf(domain), {
    path: ['redirect'],
    error: "a redirect would lose the host's port; remove this",
  })
  .refine(({ ingress, gateway }) => !ingress || !gateway, {
    path: ['gateway'],
    error: 'give either ingress or gateway',
  })
  .refine(({ gateway, tls }) => !gateway || typeof tls === 'string', {
    path: ['tls'],
    error: 'the Gateway holds the certificate; give it to its listener, and use "external"',
  })
  .refine((domain) => !domain.service?.sourceRanges || serviceTypeOf(domain) === 'LoadBalancer', {
    path: ['service', 'sourceRanges'],
    error: 'only a LoadBalancer has these; remove them',
  })
  .refine((domain) => !isFronted(domain) || domain.service?.type !== 'LoadBalancer', {
    path: ['service', 'type'],
    error: 'a LoadBalancer would offer plain HTTP beside the Ingress or the Gateway; use NodePort or ClusterIP',
  }) satisfies z.ZodType<unknown, DomainProps>;

export type Domain = z.output<typeof domainSchema>;

type Entry = Pick<DomainProps, 'tls' | 'service' | 'ingress' | 'gateway'> & { readonly port?: number };

export function schemeOf({ tls }: Entry): 'http' | 'https' {
  return tls === 'none' ? 'http' : 'https';
}

/** The host's port, unless a browser would leave it out. */
export function ownPortOf(domain: Entry): number | undefined {
  return domain.port === (domain.tls === 'none' ? 80 : 443) ? undefined : domain.port;
}

/** Whether an Ingress or a Gateway takes the browser's connection. */
export const isFronted = ({ ingress, gateway }: Entry): boolean => Boolean(ingress ?? gateway);

export function serviceTypeOf(domain: Entry): string {
  return domain.service?.type ?? (isFronted(domain) ? 'ClusterIP' : 'LoadBalancer');
}

export function certificateIssuerOf({ tls }: Domain): Required<IssuerRef> | undefined {
  return typeof tls === 'string' ? undefined : tls.issuer;
}

/** The Secret with the certificate, if the cluster holds it. */
export function tlsSecretOf({ tls }: Domain): string | undefined {
  return typeof tls === 'string' ? undefined : (tls.secretName ?? 'kubeflow-gateway-tls');
}

export function addressOf(domain: Domain): NonNullable<Address> {
  const port = ownPortOf(domain);
  const isDirect = !isFronted(domain) && domain.tls !== 'external';
  return {
    origin: `${schemeOf(domain)}://${domain.host}${port ? `:${port}` : ''}`,
    anyPort: isDirect && serviceTypeOf(domain) === 'NodePort' && domain.port === undefined,
  };
}
