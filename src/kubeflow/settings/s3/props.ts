import { z } from 'zod';
import { dnsLabel, dnsName } from '../../../util/validate';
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

export interface S3Props {
  /** Such as `https://s3.eu-west-1.amazonaws.com`. */
  readonly endpoint: string;
  readonly region: string;
  /** Its name can have no dot. */
  readonly bucket: string;
  /** The key of the Pipelines API server and UI, for the whole bucket. */
  readonly credentials: S3Credentials;
  readonly profileCredentials: S3ProfileCredentials;
}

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
    endpoint: z
      .string()
      .refine(isOrigin, 'use https://host or http://host:port, with no bucket, path or credentials')
      .transform((text) => new URL(text))
      .refine(
        isReachableFromUi,
        "use https:// and no port: the Pipelines UI reaches a host named like AWS's S3 no other way",
      ),
    region: z.string().regex(/^[\w-]+$/, 'use the name of a region, such as eu-west-1'),
    bucket: z
      .string()
      .regex(
        /^[a-z\d][a-z\d-]{1,61}[a-z\d]$/,
        'use a bucket name alone: 3 to 63 lower-case letters, digits and "-". The Pipelines UI refuses a dot',
      ),
    credentials: credentialsSchema,
    profileCredentials: z
      .strictObject({
        byProfile: z.record(dnsLabel, credentialsSchema).default({}),
        shared: credentialsSchema.optional(),
      })
      .refine(
        ({ byProfile, shared }) => shared ?? Object.keys(byProfile).length > 0,
        'give byProfile or shared: no pipeline can run without a key',
      ),
  })
  .refine(({ endpoint, region }) => !isOtherAwsRegion(endpoint, region), {
    path: ['endpoint'],
    error: "this is another region's; use https://s3.REGION.amazonaws.com, with the bucket's region",
  });

export type S3Settings = z.output<typeof s3Schema>;
