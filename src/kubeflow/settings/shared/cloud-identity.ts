import { z } from 'zod';
import type { Labels } from '../../../kubernetes/manifest';
import { type Edit, patch } from '../../../upstream/edits';
import type { Shipment, Shipped } from '../../../upstream/shipped';

/** Whom a cloud takes pods for, with no stored key. The cloud must trust their ServiceAccounts. */
export interface CloudIdentity {
  /**
   * The ARN of an IAM role, for IRSA. EKS Pod Identity needs none.
   * @default - none
   */
  readonly aws?: string;
  /**
   * The address of a Google service account. Roles that are granted straight to the namespace need none.
   * @default - none
   */
  readonly google?: string;
  /**
   * The client ID of an Azure managed identity.
   * @default - none
   */
  readonly azure?: string;
}

export const AWS_ROLE = /^arn:aws[a-z-]*:iam::\d{12}:role\/[\w+=,.@/-]*[\w+=,.@-]$/;
export const AWS_ROLE_ADVICE = "use a role's ARN, such as arn:aws:iam::111122223333:role/NAME";

export const googleAccountSchema = z
  .string()
  .regex(/^[a-z\d-]+@[a-z\d.-]+\.gserviceaccount\.com$/, 'use an address such as NAME@PROJECT.iam.gserviceaccount.com');

export const cloudIdentitySchema = z
  .strictObject({
    aws: z.string().regex(AWS_ROLE, AWS_ROLE_ADVICE).optional(),
    google: googleAccountSchema.optional(),
    azure: z.guid("use the identity's client ID, which is a UUID, not its name or resource ID").optional(),
  })
  .refine(({ aws, google, azure }) => aws ?? google ?? azure, 'give aws, google or azure, or leave it out');

const ANNOTATIONS: Readonly<Record<keyof CloudIdentity, string>> = {
  aws: 'eks.amazonaws.com/role-arn',
  google: 'iam.gke.io/gcp-service-account',
  azure: 'azure.workload.identity/client-id',
};

/** For a ServiceAccount. */
export function identityAnnotations(identity: CloudIdentity): Labels {
  const given = Object.entries(identity).filter(([, value]) => value) as [keyof CloudIdentity, string][];
  return Object.fromEntries(given.map(([cloud, value]) => [ANNOTATIONS[cloud], value]));
}

/** Gives one of upstream's workloads the identity. */
export function* actAs(release: Shipment, workload: Shipped, identity: CloudIdentity): Iterable<Edit> {
  const annotations = identityAnnotations(identity);
  const account = workload.facts.references?.find(({ slot }) => slot === 'serviceAccount')?.to;
  for (const object of release.objects.filter(({ key }) => key === account))
    yield patch(object, { metadata: { annotations } });
  // A pod gets its identity as it is created, so another identity must replace the pods.
  yield patch(workload, { spec: { template: { metadata: { annotations } } } });
}
