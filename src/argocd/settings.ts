import { z } from 'zod';
import { gitUrlProblem, hasCredentials } from '../util/git-url';
import { dnsLabel, innerPath } from '../util/validate';
import type { CrdAnnotationsIgnored } from './ignore-rules';

/** A cluster that Argo CD knows, by the address of its API server or by its name. */
export type Destination = { readonly server: string } | { readonly name: string };

export const IN_CLUSTER: Destination = { server: 'https://kubernetes.default.svc' };

/** In a fleet. The projects allow it, and each cluster's root puts its own name in its place. */
export const ANY_CLUSTER = { name: '*' };

export interface RetryProps {
  /**
   * How often a layer's failed sync is tried again, before the root starts it over with the newest commit.
   * @default 10
   */
  readonly limit?: number;
  /**
   * The longest pause between two tries.
   * @default '30s'
   */
  readonly maxBackoff?: string;
}

export interface ArgoCdProps {
  /** The Git repository that holds the synthesized folder, as Argo CD reaches it. */
  readonly repoUrl: string;
  /**
   * The branch, tag or commit to follow.
   * @default 'main'
   */
  readonly revision?: string;
  /**
   * Where the synthesized folder is in that repository.
   * @default 'dist'
   */
  readonly path?: string;
  /**
   * The namespace that Argo CD runs in.
   * @default 'argocd'
   */
  readonly namespace?: string;
  /**
   * An existing AppProject for all Applications.
   * @default - AppProjects are generated, limited to what the layers need
   */
  readonly project?: string;
  /**
   * What the generated AppProjects allow besides what they need. Argo CD cannot prune what its project forbids,
   * so list a namespace or kind (`Kind.group`) here for the commit that removes the last object in it.
   * @default - nothing more
   */
  readonly permit?: { readonly namespaces?: readonly string[]; readonly clusterKinds?: readonly string[] };
  /**
   * The cluster to install into.
   * @default - the one that Argo CD runs in
   */
  readonly destination?: Destination;
  /**
   * With `manual`, nothing changes until someone syncs the root Application, which then moves the layers in order.
   * @default 'automated'
   */
  readonly sync?: 'automated' | 'manual';
  /** @default - ten tries, at most 30 seconds apart */
  readonly retry?: RetryProps;
  /** @default 'last-applied' */
  readonly ignoreCrdAnnotations?: CrdAnnotationsIgnored;
}

const serverSchema = z.url().refine((url) => !hasCredentials(url), {
  error:
    "take the credentials out of the URL, or they would be written to Git; they belong in the cluster's Secret in Argo CD",
});

export const argoCdSchema = z.strictObject({
  repoUrl: z
    .string()
    .trim()
    .superRefine((url, context) => {
      const problem = gitUrlProblem(url);
      if (problem) context.addIssue(problem);
    }),
  revision: z.string().regex(/^\S+$/, 'use a branch, tag or commit').default('main'),
  path: innerPath.default('dist'),
  namespace: dnsLabel.default('argocd'),
  project: dnsLabel.optional(),
  permit: z
    .strictObject({ namespaces: z.array(dnsLabel).default([]), clusterKinds: z.array(z.string().min(1)).default([]) })
    .prefault({}),
  destination: z
    .union(
      [z.strictObject({ server: serverSchema }), z.strictObject({ name: z.string().min(1) })],
      'give either a server URL or a name',
    )
    .default(IN_CLUSTER),
  sync: z.enum(['automated', 'manual']).default('automated'),
  retry: z
    .strictObject({
      limit: z.int().min(1, 'use 1 or more: a layer that retries without limit never takes up a fix').default(10),
      maxBackoff: z
        .string()
        .regex(/^\d+[smh]$/, 'use a duration such as 30s or 2m')
        .default('30s'),
    })
    .prefault({}),
  ignoreCrdAnnotations: z.enum(['last-applied', 'all']).default('last-applied'),
}) satisfies z.ZodType<unknown, ArgoCdProps>;

/** `ArgoCdProps` with its defaults filled in. */
export type ArgoCdSettings = z.output<typeof argoCdSchema>;
