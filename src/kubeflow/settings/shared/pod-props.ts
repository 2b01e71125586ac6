import { z } from 'zod';
import { parseQuantity } from '../../../kubernetes/quantity';
import { keyError } from '../../../util/validate';

export interface Toleration {
  /** @default - every taint; the operator must then be `Exists` */
  readonly key?: string;
  /** @default 'Equal' */
  readonly operator?: 'Equal' | 'Exists';
  /** @default - empty */
  readonly value?: string;
  /** @default - every effect */
  readonly effect?: 'NoSchedule' | 'PreferNoSchedule' | 'NoExecute';
  /** @default - for ever */
  readonly tolerationSeconds?: number;
}

/** Quantities by resource, such as `{ cpu: '500m', memory: '1Gi' }`. */
export type Quantities = Readonly<Record<string, string | number>>;

export interface Resources {
  /** @default - the limits */
  readonly requests?: Quantities;
  /** @default - none */
  readonly limits?: Quantities;
}

const NAME = String.raw`[A-Za-z\d]([\w.-]{0,61}[A-Za-z\d])?`;
const PREFIX = String.raw`[a-z\d]([a-z\d.-]{0,251}[a-z\d])?/`;

export const labelKey = z
  .string()
  .regex(new RegExp(`^(${PREFIX})?${NAME}$`), 'use a label key, such as example.com/pool');
const labelValue = z
  .string()
  .regex(new RegExp(`^(${NAME})?$`), 'use at most 63 letters, digits and inner "-", "_" or "."');

export const extendedResourceSchema = z
  .string()
  .regex(new RegExp(`^${PREFIX}${NAME}$`), "use the device plugin's resource name, such as nvidia.com/gpu");

export const labelsSchema = z.record(labelKey, labelValue, keyError('use a label key, such as example.com/pool'));

export const tolerationSchema = z
  .strictObject({
    key: labelKey.optional(),
    operator: z.enum(['Equal', 'Exists']).optional(),
    value: labelValue.optional(),
    effect: z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']).optional(),
    tolerationSeconds: z.int().optional(),
  })
  .refine(({ key, operator }) => key !== undefined || operator === 'Exists', 'give a key, or the operator Exists')
  .refine(({ operator, value }) => operator !== 'Exists' || !value, 'the operator Exists takes no value')
  .refine(
    ({ effect, tolerationSeconds }) => tolerationSeconds === undefined || effect === 'NoExecute',
    'tolerationSeconds needs the effect NoExecute',
  );

const quantitySchema = z
  .union([z.string(), z.number()])
  .transform(String)
  .refine((text) => parseQuantity(text) !== undefined, 'use a quantity, such as 500m, 2 or 4Gi')
  .refine((text) => !text.startsWith('-'), 'use an amount that is not negative');

const FRACTIONS: Readonly<Record<string, string>> = { m: 'thousandths', u: 'millionths', n: 'billionths' };

const quantitiesSchema = z
  .record(
    z.string().regex(new RegExp(`^(cpu|memory|ephemeral-storage|hugepages-\\w+|${PREFIX}${NAME})$`)),
    quantitySchema,
    keyError('use cpu, memory, ephemeral-storage, hugepages-SIZE, or a name such as nvidia.com/gpu'),
  )
  .superRefine((quantities, context) => {
    for (const [name, quantity] of Object.entries(quantities)) {
      const suffix = quantity.slice(-1);
      const fraction = FRACTIONS[suffix];
      if (!/^(memory|ephemeral-storage|hugepages-)/.test(name) || !fraction) continue;
      const message = `"${suffix}" means ${fraction} of a byte; use Mi or Gi`;
      context.addIssue({ code: 'custom', path: [name], message });
    }
  });

export const resourcesSchema = z
  .strictObject({ requests: quantitiesSchema.optional(), limits: quantitiesSchema.optional() })
  .superRefine(({ requests = {}, limits = {} }, context) => {
    for (const [name, request] of Object.entries(requests)) {
      const [asked, limit] = [parseQuantity(request)!, parseQuantity(limits[name] ?? '')];
      const refuse = (message: string): void => context.addIssue({ code: 'custom', path: ['requests', name], message });
      if (/\/|^hugepages/.test(name) && asked !== limit) refuse('this resource needs a limit that equals its request');
      else if (limit !== undefined && asked > limit) refuse('it is above the limit; lower it, or raise the limit');
    }
  });
