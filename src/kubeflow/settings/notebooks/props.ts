import { z } from 'zod';
import { parseImage } from '../../../kubernetes/image-names';
import { unique } from '../../../util/validate';
import { extendedResourceSchema, labelKey, labelsSchema, type Toleration, tolerationSchema } from '../shared/pod-props';

/** The first image of each list is its default. */
export interface NotebookImages {
  /** @default - upstream's */
  readonly jupyter?: readonly string[];
  /**
   * VS Code, or any server that expects to be served at `/`.
   * @default - upstream's
   */
  readonly codeServer?: readonly string[];
  /** @default - upstream's */
  readonly rstudio?: readonly string[];
}

export interface GpuVendor {
  /** What the form shows. */
  readonly name: string;
  /** What the device plugin offers, such as `nvidia.com/gpu`. */
  readonly resource: string;
}

export interface NotebookDefaults {
  /**
   * Requested cores.
   * @default 0.5
   */
  readonly cpu?: number;
  /**
   * Requested memory. The form knows no other unit.
   * @default 1
   */
  readonly memoryGi?: number;
  /**
   * The CPU and memory limits are the requests times this. `none` sets no limits.
   * @default 1.2
   */
  readonly limitFactor?: number | 'none';
  /**
   * The size of a new workspace volume, in whole `Gi`.
   * @default '5Gi'
   */
  readonly workspaceSize?: string;
  /** @default 'IfNotPresent' */
  readonly imagePullPolicy?: 'Always' | 'IfNotPresent' | 'Never';
  /**
   * The labels of the PodDefaults that start out selected.
   * @default - none
   */
  readonly podDefaults?: readonly string[];
}

/** A choice in the form's lists of affinities and of tolerations. */
export interface NotebookNodePool {
  /** What the form shows. */
  readonly name: string;
  /** @default - it is not offered as an affinity */
  readonly nodeSelector?: Readonly<Record<string, string>>;
  /** @default - it is not offered as a toleration group */
  readonly tolerations?: readonly Toleration[];
}

export interface CullingProps {
  /**
   * A notebook with no Jupyter kernel activity for this long is stopped; its volumes stay. VS Code and RStudio report
   * no kernels, so they stop this long after they start.
   */
  readonly idleMinutes: number;
  /** @default 1 */
  readonly checkEveryMinutes?: number;
}

export interface NotebooksProps {
  /** @default - upstream's */
  readonly images?: NotebookImages;
  /**
   * Whether the form has a field for any other image.
   * @default true
   */
  readonly allowCustomImage?: boolean;
  /** @default - NVIDIA, AMD and Intel Gaudi */
  readonly gpuVendors?: readonly GpuVendor[];
  /** @default - upstream's */
  readonly defaults?: NotebookDefaults;
  /** @default - none */
  readonly nodePools?: readonly NotebookNodePool[];
  /** @default - notebooks run until they are stopped */
  readonly culling?: CullingProps;
}

const images = z.array(
  z
    .string()
    .refine(parseImage, 'use an image name, such as registry.example.com/jupyter:1.0')
    // In the form's text, a bare word could not be told for an image.
    .transform((image) => (/[/:]/.test(image) ? image : `${image}:latest`)),
);
const title = z.string().regex(/[\p{L}\p{N}]/u, 'give a name with a letter or a digit');
/** The controller counts nanoseconds in 64 bits, which a much longer time would overflow. */
const minutes = z.int().min(1).max(10_000_000);
const amount = z.number().min(0.01).max(1e6);

/** The web app rounds a limit to one decimal, and refuses a notebook whose limit then falls below its request. */
function limitsHold({ cpu, memoryGi, limitFactor = 1.2 }: NotebookDefaults): boolean {
  return (
    limitFactor === 'none' ||
    [cpu, memoryGi].every((request = 0) => Number((request * limitFactor).toFixed(1)) >= request)
  );
}

export const notebooksSchema = z
  .strictObject({
    images: z
      .strictObject({
        jupyter: images.min(1, 'the form opens on this list, so give it an image').optional(),
        codeServer: images.optional(),
        rstudio: images.optional(),
      })
      .optional(),
    allowCustomImage: z.boolean().optional(),
    gpuVendors: z
      .array(z.strictObject({ name: title, resource: extendedResourceSchema }))
      .check(unique('resource'))
      .optional(),
    defaults: z
      .strictObject({
        cpu: amount.optional(),
        memoryGi: amount.optional(),
        limitFactor: z
          .union([z.number().min(1).max(1000), z.literal('none')], 'use a number from 1 up, or "none"')
          .optional(),
        workspaceSize: z
          .string()
          .regex(/^[1-9]\d*Gi$/, 'use whole Gi, such as 20Gi')
          .optional(),
        imagePullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']).optional(),
        podDefaults: z.array(labelKey).optional(),
      })
      .refine(limitsHold, 'a limit, rounded to one decimal, would be below its request; raise limitFactor')
      .optional(),
    nodePools: z
      .array(
        z
          .strictObject({
            name: title.refine((name) => name !== 'none', 'choose another name: the form reserves "none"'),
            nodeSelector: labelsSchema.default({}),
            tolerations: z.array(tolerationSchema).default([]),
          })
          .refine(
            ({ nodeSelector, tolerations }) => Object.keys(nodeSelector).length + tolerations.length > 0,
            'give it a nodeSelector or tolerations',
          ),
      )
      .check(unique('name'))
      .optional(),
    culling: z.strictObject({ idleMinutes: minutes, checkEveryMinutes: minutes.optional() }).optional(),
  })
  .optional();
