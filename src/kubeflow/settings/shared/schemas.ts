import { z } from 'zod';
import { keyError } from '../../../util/validate';
import { labelKey } from './pod-props';

/** A user as the `kubeflow-userid` header names one. In Istio's policies, a `*` at either end would match others too. */
export const userIdSchema = z
  .string()
  .max(200)
  .regex(/^(?!\*)[^\s\p{Cc}]+(?<!\*)$/u, 'use one user\'s name, without spaces and without "*" at either end');

export const emailSchema = z
  .email({ pattern: z.regexes.unicodeEmail, error: 'use an e-mail address' })
  .pipe(userIdSchema);

export const httpsUrl = z
  .url({ protocol: /^https$/, error: 'use a URL that starts with https://' })
  .regex(/^(?![^/]*\/\/[^/]*@)/, 'take the user name and password out of the URL');

export const text = z.string().min(1, 'give it some text, or leave it out');

/** Labels and annotations. */
export const metadataSchema = z.record(labelKey, z.string(), keyError('use a key such as example.com/name'));
