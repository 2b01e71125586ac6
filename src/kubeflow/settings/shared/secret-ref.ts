import { z } from 'zod';
import { dnsName } from '../../../util/validate';
import type { Change } from '../../setting';

/** One value in a Secret that lies in the namespace of the workload that reads it. */
export interface SecretKeyRef {
  /** The Secret's name. */
  readonly name: string;
  /** The key within the Secret. */
  readonly key: string;
}

const secretKeySchema = z
  .string()
  .max(253)
  .regex(/^[-._a-zA-Z0-9]+$/, 'must be a key of a Secret: letters, digits, "-", "_" and "."');

export const secretKeyRefSchema = z.strictObject(
  { name: dnsName, key: secretKeySchema },
  {
    error: (issue) =>
      issue.code === 'invalid_type'
        ? 'secrets are references, never values: put the value in a Secret and give { name, key }'
        : undefined,
  },
) satisfies z.ZodType<SecretKeyRef>;

/** Declares a key of a Secret that the user provides. */
export function requireSecret(namespace: string, { name, key }: SecretKeyRef): Change {
  return { type: 'credential', credential: { namespace, name, keys: [key] } };
}
