import { z } from 'zod';
import { dnsLabel, keyError, unique } from '../../../util/validate';
import { labelsSchema } from '../shared/pod-props';
import { type CloudIdentity, cloudIdentitySchema } from '../shared/cloud-identity';
import { emailSchema, metadataSchema, userIdSchema } from '../shared/schemas';
import { type PodDefaultProps, podDefaultSchema } from './pod-default-props';

export interface ContributorProps {
  /** An e-mail address, or the subject of a machine token. */
  readonly user: string;
  /**
   * `view` reads objects and pipeline artifacts and calls models, but starts nothing and opens no notebook.
   * `admin` can do all that the owner can, apart from adding contributors in the dashboard.
   */
  readonly role: 'admin' | 'edit' | 'view';
}

/** Limits on the sum of what a profile's pods and volumes request. */
export interface QuotaProps {
  /**
   * Such as `16` or `'500m'`.
   * @default - no limit
   */
  readonly cpu?: number | string;
  /**
   * Such as `'64Gi'`.
   * @default - no limit
   */
  readonly memory?: string;
  /**
   * Such as `'500Gi'`.
   * @default - no limit
   */
  readonly storage?: string;
  /**
   * By resource name, such as `{ 'nvidia.com/gpu': 2 }`.
   * @default - no limit
   */
  readonly gpus?: Readonly<Record<string, number>>;
  /**
   * Numbers of objects, such as `{ pods: 50, 'notebooks.kubeflow.org': 5 }`.
   * @default - no limit
   */
  readonly counts?: Readonly<Record<string, number>>;
}

export interface ProfileProps {
  /** Also the name of its namespace. */
  readonly name: string;
  /** The owner's e-mail address. */
  readonly owner: string;
  /** @default - none */
  readonly contributors?: readonly ContributorProps[];
  /**
   * For its Namespace and its Profile.
   * @default - none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * For its Namespace and its Profile.
   * @default - none
   */
  readonly annotations?: Readonly<Record<string, string>>;
  /**
   * Whom your cloud takes its notebooks, pipeline steps and models for.
   * @default - none
   */
  readonly identity?: CloudIdentity;
  /** @default - no limits */
  readonly quota?: QuotaProps;
  /**
   * Sets of pod settings that users pick in the notebook form.
   * @default - none
   */
  readonly podDefaults?: readonly PodDefaultProps[];
}

const bytes = z.string().regex(/^(0|\d+(\.\d+)?([KMGTP]i|[kMGTP]))$/, 'use an amount with a unit, such as 64Gi');
const CORES = 'use a number of cores, such as 16 or "500m"';

function countsBy(key: RegExp, advice: string): z.ZodRecord<z.ZodString, z.ZodInt> {
  return z.record(z.string().regex(key), z.int().min(0), keyError(advice));
}

export const quotaSchema = z.strictObject({
  cpu: z.union([z.number().min(0), z.string().regex(/^\d+(m|\.\d+)?$/, CORES)], CORES).optional(),
  memory: bytes.optional(),
  storage: bytes.optional(),
  gpus: countsBy(
    /^(?!requests\.|limits\.)[a-z\d.-]+\/[\w.-]+$/,
    'use a resource name such as nvidia.com/gpu',
  ).optional(),
  counts: countsBy(/^[a-z][a-z\d.-]*$/, 'use a plural such as pods or notebooks.kubeflow.org').optional(),
});

/** So that the objects of one profile always fit in one Application. */
const MOST_CONTRIBUTORS = 300;
const MOST_POD_DEFAULTS = 100;

/** Keys that say whose a namespace is, keep it in the mesh and behind the NetworkPolicies, or steer Argo CD. */
const RESERVED =
  /^(owner|istio-injection|istio\.io\/(rev|dataplane-mode)|app\.kubernetes\.io\/part-of|kubernetes\.io\/metadata\.name|argocd\.argoproj\.io\/.*)$/;

function refuseReserved(metadata: Readonly<Record<string, string>>, context: z.RefinementCtx): void {
  for (const key of Object.keys(metadata).filter((each) => RESERVED.test(each)))
    context.addIssue({ code: 'custom', path: [key], message: 'Kubeflow relies on this key; use one of your own' });
}

const profileSchema = z
  .strictObject({
    name: dnsLabel,
    owner: emailSchema,
    contributors: z
      .array(z.strictObject({ user: userIdSchema, role: z.enum(['admin', 'edit', 'view']) }))
      .max(MOST_CONTRIBUTORS, `a profile has at most ${MOST_CONTRIBUTORS}; split it`)
      .check(unique('user'))
      .default([]),
    labels: labelsSchema.superRefine(refuseReserved).optional(),
    annotations: metadataSchema.superRefine(refuseReserved).optional(),
    identity: cloudIdentitySchema.optional(),
    quota: quotaSchema.default({}),
    podDefaults: z
      .array(podDefaultSchema)
      .max(MOST_POD_DEFAULTS, `a profile has at most ${MOST_POD_DEFAULTS}; split it`)
      .check(unique('name'))
      .default([]),
  })
  .refine(({ owner, contributors }) => contributors.every(({ user }) => user !== owner), {
    path: ['contributors'],
    error: 'the owner has full access already; remove them from this list',
  }) satisfies z.ZodType<ProfileProps>;

export const profilesSchema = z.array(profileSchema).check(unique('name')).default([]);

export type ProfileSettings = z.output<typeof profileSchema>;
