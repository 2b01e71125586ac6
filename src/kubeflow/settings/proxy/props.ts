import { z } from 'zod';

export interface ProxyProps {
  /** Such as `http://proxy.example.org:3128`. */
  readonly url: string;
  /**
   * Domains, addresses and networks to call directly. A domain includes those below it.
   * @default - only the cluster, private addresses and the clouds' metadata services
   */
  readonly noProxy?: readonly string[];
  /**
   * The addresses or networks that the proxy's name stands for. The mesh needs them if a Service of Kubeflow has the
   * proxy's port.
   * @default - the address in `url`, if it has one
   */
  readonly addresses?: readonly string[];
}

const network = z.union([z.ipv4(), z.cidrv4()], 'use an address or a network, such as 192.0.2.0/24');
const domain = z
  .string()
  .regex(/^(\*?\.)?[a-z\d]([a-z\d.-]*[a-z\d])?$/i)
  .transform((name) => name.replace(/^\*?\./, '').toLowerCase());

export const proxySchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: 'use a URL such as http://proxy.example.org:3128', abort: true })
    .refine((text) => !text.includes('@'), {
      error:
        "take the user name and password out, as they would be in Git; let the proxy admit the cluster's addresses",
      abort: true,
    })
    .transform((text) => new URL(text))
    .refine(({ href, origin }) => href === `${origin}/`, 'give only the scheme, the host and the port')
    .refine(({ hostname }) => /^[a-z\d.-]+$/.test(hostname), 'use a host name or an IPv4 address'),
  noProxy: z.array(z.union([network, domain], 'use one domain, address or network in each item')).default([]),
  addresses: z.array(network).min(1, 'name one, or leave this out').optional(),
}) satisfies z.ZodType<unknown, ProxyProps>;

export type Proxy = z.output<typeof proxySchema>;

export const portOf = ({ url }: Proxy): number => Number(url.port || (url.protocol === 'https:' ? 443 : 80));

export const isAddress = (text: string): boolean => network.safeParse(text).success;

export function isCalledDirectly({ noProxy }: Proxy, host: string): boolean {
  return [...noProxy, 'svc', 'cluster.local'].some((name) => `.${host}`.endsWith(`.${name}`));
}
