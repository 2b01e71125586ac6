import { z } from 'zod';
import type { Kubeflow } from '../kubeflow/kubeflow';
import type { KubeflowProps } from '../kubeflow/props';
import { labelsSchema } from '../kubeflow/settings/shared/pod-props';
import type { Labels } from '../kubernetes/manifest';
import { dnsLabel, unique } from '../util/validate';

/** These decide how Argo CD holds the whole fleet. */
const FLEET_WIDE = ['argocd', 'name', 'folder', 'delivery', 'crds', 'topology', 'platform'] as const;

export interface ClusterProps {
  /** The name that Argo CD knows it by. */
  readonly name: string;
  /**
   * Each commit reaches the other clusters only once it is Synced and Healthy on every canary.
   * @default false
   */
  readonly canary?: boolean;
  /**
   * Each takes the place of the fleet's setting of that name.
   * @default - the fleet's
   */
  readonly settings?: Partial<Omit<KubeflowProps, (typeof FLEET_WIDE)[number]>>;
  /**
   * Patches and objects for this cluster, after the fleet's own `customize`.
   * @default - none
   */
  readonly customize?: (kubeflow: Kubeflow) => void;
}

export interface FleetProps {
  /** What every cluster gets. */
  readonly kubeflow: Omit<KubeflowProps, 'topology' | 'platform'>;
  /** @default - none, if there is a selector */
  readonly clusters?: readonly ClusterProps[];
  /**
   * Every cluster whose Secret in Argo CD has these labels is in the fleet too. List one to give it settings.
   * @default - only the listed clusters
   */
  readonly selector?: Labels;
  /**
   * Patches and objects for every cluster.
   * @default - none
   */
  readonly customize?: (kubeflow: Kubeflow) => void;
}

const customizeSchema = z
  .custom<(kubeflow: Kubeflow) => void>((value) => typeof value === 'function', 'use a function')
  .optional();

/** Kubeflow validates these itself. An undefined one counts as absent, so that it leaves the fleet's in place. */
const settingsWithout = <T>(forbidden: readonly string[], advice: string): z.ZodType<T> =>
  z
    .record(z.string(), z.unknown())
    .superRefine((settings, context) => {
      for (const key of forbidden.filter((each) => settings[each] !== undefined))
        context.addIssue({ code: 'custom', path: [key], message: advice });
    })
    .transform((settings) =>
      Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)),
    ) as unknown as z.ZodType<T>;

export const fleetSchema = z
  .strictObject({
    kubeflow: settingsWithout<FleetProps['kubeflow']>(
      ['topology', 'platform'],
      'a fleet gives each cluster one root of Kubeflow layers; remove it',
    ),
    clusters: z
      .array(
        z.strictObject({
          name: dnsLabel,
          canary: z.boolean().default(false),
          settings: settingsWithout<NonNullable<ClusterProps['settings']>>(
            FLEET_WIDE,
            'it is the same for the whole fleet; set it in "kubeflow"',
          ).default({}),
          customize: customizeSchema,
        }),
      )
      .check(unique('name'))
      .default([]),
    selector: labelsSchema
      .refine((labels) => Object.keys(labels).length > 0, "give a label: none would select Argo CD's own cluster too")
      .optional(),
    customize: customizeSchema,
  })
  .refine(({ clusters, selector }) => clusters.length > 0 || selector, 'list "clusters", or give a "selector"')
  .refine(({ kubeflow }) => kubeflow.argocd?.destination === undefined, {
    path: ['kubeflow', 'argocd', 'destination'],
    error: 'the clusters are the destinations; remove it',
  })
  .refine(({ kubeflow }) => kubeflow.crds?.strategy !== 'external', {
    path: ['kubeflow', 'crds'],
    error: 'nothing would apply external CRDs to a cluster that joins; use another strategy',
  });

export type FleetSettings = z.output<typeof fleetSchema>;
export type ClusterSettings = FleetSettings['clusters'][number];
