import { z } from 'zod';
import { dnsLabel, dnsName, keyError } from '../../../util/validate';
import { type Toleration, tolerationSchema } from '../shared/pod-props';
import { type SecretKeyRef, secretKeyRefSchema } from '../shared/secret-ref';
import { metadataSchema, text } from '../shared/schemas';

/** Give one of `secret`, `configMap` and `claim`: the name of an object in the profile's namespace. */
export interface MountProps {
  /** Where it appears in the containers. */
  readonly path: string;
  /** @default - one of the others */
  readonly secret?: string;
  /** @default - one of the others */
  readonly configMap?: string;
  /** @default - one of the others */
  readonly claim?: string;
  /** @default false */
  readonly readOnly?: boolean;
}

/** It applies to pods with the label `NAME: "true"`, which the notebook form sets. */
export interface PodDefaultProps {
  readonly name: string;
  /**
   * What the notebook form shows.
   * @default - its name
   */
  readonly description?: string;
  /**
   * Variables: text, or a key of a Secret in the profile's namespace.
   * @default - none
   */
  readonly env?: Readonly<Record<string, string | SecretKeyRef>>;
  /** @default - none */
  readonly mounts?: readonly MountProps[];
  /** @default - none */
  readonly annotations?: Readonly<Record<string, string>>;
  /**
   * Such as that of a pool of GPU nodes.
   * @default - none
   */
  readonly tolerations?: readonly Toleration[];
  /** @default - the pod's own */
  readonly serviceAccountName?: string;
  /**
   * Mounts a token with which the Pipelines SDK logs in.
   * @default false
   */
  readonly pipelinesToken?: boolean;
}

const mountSchema = z
  .strictObject({
    path: z.string().regex(/^\/[^:]+$/, 'use an absolute path'),
    secret: dnsName.optional(),
    configMap: dnsName.optional(),
    claim: dnsName.optional(),
    readOnly: z.boolean().optional(),
  })
  .refine(
    ({ secret, configMap, claim }) => [secret, configMap, claim].filter(Boolean).length === 1,
    'give one of secret, configMap and claim',
  );

export const podDefaultSchema = z.strictObject({
  name: dnsLabel,
  description: text.optional(),
  env: z
    .record(
      z.string().regex(/^[A-Za-z_][\w.-]*$/),
      z.union([z.string(), secretKeyRefSchema], 'use text, or { name, key } of a Secret'),
      keyError('use letters, digits and "_" in its name'),
    )
    .optional(),
  mounts: z
    .array(mountSchema)
    .refine((mounts) => new Set(mounts.map(({ path }) => path)).size === mounts.length, 'give each its own path')
    .optional(),
  annotations: metadataSchema.optional(),
  tolerations: z.array(tolerationSchema).optional(),
  serviceAccountName: dnsName.optional(),
  pipelinesToken: z.boolean().optional(),
}) satisfies z.ZodType<PodDefaultProps>;
