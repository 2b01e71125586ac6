import { z } from 'zod';
import { dnsLabel, dnsName } from '../../../util/validate';
import { bucketSchema, notAzureBlob } from '../shared/bucket';
import { AWS_ROLE, AWS_ROLE_ADVICE } from '../shared/cloud-identity';
import { type SecretKeyRef, secretKeyRefSchema } from '../shared/secret-ref';

/** An access key, in the `kubeflow` namespace. */
export interface S3Credentials {
  readonly accessKeyId: SecretKeyRef;
  readonly secretAccessKey: SecretKeyRef;
}

/** The keys that are copied into profiles, where their members can read them. Give at least one. */
export interface S3ProfileCredentials {
  /**
   * A key for each named profile. Limit it to `private-artifacts/PROFILE/` to keep the profiles apart.
   * @default - none
   */
  readonly byProfile?: Readonly<Record<string, S3Credentials>>;
  /**
   * The key of every other profile, also of those made later. These can read each other's artifacts.
   * @default - none: such a profile needs a Secret `mlpipeline-minio-artifact` of its own to run pipelines
   */
  readonly shared?: S3Credentials;
}

/** Give `role`, or `credentials` and `profileCredentials`. */
export interface S3Props {
  /**
   * Such as `https://s3.example.com`.
   * @default - that of AWS in `region`
   */
  readonly endpoint?: string;
  readonly region: string;
  /** Its name can have no dot. */
  readonly bucket: string;
  /**
   * In place of keys, on AWS: the ARN of the IAM role with which the Pipelines API server and UI read the bucket. Each
   * profile then needs an `identity`. With `'pod-identity'`, EKS Pod Identity associations give all of them their roles.
   * @default - keys
   */
  readonly role?: string;
  /**
   * The key of the Pipelines API server and UI, for the whole bucket.
   * @default - none, with `role`
   */
  readonly credentials?: S3Credentials;
  /** @default - none, with `role` */
  readonly profileCredentials?: S3ProfileCredentials;
}

export const POD_IDENTITY = 'pod-identity';

const AWS_REGION = /^[a-z]{2}(-[a-z]+)+-\d+$/;

const awsEndpoint = (region: string): URL =>
  new URL(`https://s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`);

function isOrigin(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname, origin, href } = new URL(text);
  return /^https?:$/.test(protocol) && href === `${origin}/` && dnsName.safeParse(hostname).success;
}

/** Pipelines' API server follows no redirect to the bucket's region. */
function isOtherAwsRegion({ hostname }: URL, region: string): boolean {
  const [host, named = 'us-east-1'] = /^s3(?:[.-]([a-z]{2}(?:-[a-z]+)+-\d+))?\.amazonaws\.com$/.exec(hostname) ?? [];
  return host !== undefined && named !== region;
}

export function isHttpsOnDefaultPort({ hostname, origin }: URL): boolean {
  return origin === `https://${hostname}`;
}

/** For a host named like AWS's S3, the UI drops the port and reads `http://` as a part of the name. */
function isReachableFromUi(endpoint: URL): boolean {
  return !/s3.*\.amazonaws\.com/.test(endpoint.hostname) || isHttpsOnDefaultPort(endpoint);
}

const credentialsSchema = z.strictObject({ accessKeyId: secretKeyRefSchema, secretAccessKey: secretKeyRefSchema });

export const s3Schema = z
  .strictObject({
    endpoint: notAzureBlob
      .refine(isOrigin, 'use https://host or http://host:port, with no bucket, path or credentials')
      .transform((text) => new URL(text))
      .refine(
        isReachableFromUi,
        "use https:// and no port: the Pipelines UI reaches a host named like AWS's S3 no other way",
      )
      .optional(),
    region: z.string().regex(/^[\w-]+$/, 'use the name of a region, such as eu-west-1'),
    bucket: bucketSchema,
    role: z
      .string()
      .refine((role) => role === POD_IDENTITY || AWS_ROLE.test(role), `${AWS_ROLE_ADVICE}, or '${POD_IDENTITY}'`)
      .optional(),
    credentials: credentialsSchema.optional(),
    profileCredentials: z
      .strictObject({
        byProfile: z.record(dnsLabel, credentialsSchema).default({}),
        shared: credentialsSchema.optional(),
      })
      .refine(
        ({ byProfile, shared }) => shared ?? Object.keys(byProfile).length > 0,
        'give byProfile or shared: no pipeline can run without a key',
      )
      .optional(),
  })
  .transform(({ endpoint, ...props }, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [field], message });
    const { region, role } = props;
    for (const field of ['credentials', 'profileCredentials'] as const) {
      if (role && props[field]) refuse(field, 'a role takes the place of keys; remove this, or role');
      if (!role && !props[field]) refuse(field, 'give this, or role to use no keys');
    }
    const ofAws = AWS_REGION.test(region) ? awsEndpoint(region) : undefined;
    if (!ofAws && (role || !endpoint))
      refuse('region', "use one of AWS's, such as eu-west-1. Another store needs an endpoint and keys");
    else if (endpoint && isOtherAwsRegion(endpoint, region))
      refuse('endpoint', "this is another region's; use https://s3.REGION.amazonaws.com, with the bucket's region");
    else if (role && endpoint && endpoint.href !== ofAws?.href)
      refuse(
        'endpoint',
        "with a role, Pipelines reaches only AWS's own endpoint for the region; remove this, or use keys",
      );
    return { ...props, endpoint: (endpoint ?? ofAws)! };
  });

export type S3Settings = z.output<typeof s3Schema>;
