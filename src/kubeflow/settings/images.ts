import { z } from 'zod';
import { type ImageOverride, parseImage, repositoryOf } from '../../kubernetes/image-names';
import { keyError } from '../../util/validate';
import type { Setting } from '../setting';

export type ImagesProps = Readonly<Record<string, ImageOverride>>;

const NAME_ADVICE = 'use the name of an image without its tag, such as ghcr.io/kubeflow/kfp-frontend';
const nameSchema = z.string().refine((text) => parseImage(text)?.version === '', NAME_ADVICE);

const overrideSchema = z
  .strictObject(
    {
      name: nameSchema.optional(),
      tag: z
        .string('use text, such as "2.18.0"')
        .regex(/^\w[\w.-]{0,127}$/, 'use a tag alone, such as 2.18.0')
        .optional(),
      digest: z
        .string()
        .regex(/^sha\d+:[\da-f]{32,}$/, 'use sha256: and the hexadecimal digits')
        .optional(),
    },
    {
      error: ({ code }) =>
        code === 'invalid_type' ? "use { tag: '…' }, with name or digest if they change" : undefined,
    },
  )
  .refine(({ name, tag, digest }) => name ?? tag ?? digest, 'give name, tag or digest');

const schema = z
  .record(nameSchema, overrideSchema, keyError(NAME_ADVICE))
  .refine(
    (all) => new Set(Object.keys(all).map(repositoryOf)).size === Object.keys(all).length,
    'two of these names are one image; remove one',
  )
  .optional();

export const images: Setting<ImagesProps, typeof schema> = {
  schema,
  changes: (overrides) => [
    {
      type: 'override-images',
      byName: new Map(Object.entries(overrides).map(([name, each]) => [repositoryOf(name), each])),
    },
  ],
};
