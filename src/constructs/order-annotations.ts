import { z } from 'zod';
import { HOOK, SYNC_WAVE } from '../argocd/sync-settings';
import type { Labels } from '../kubernetes/manifest';
import type { Hook } from '../ordering/order';
import { validate } from '../util/validate';

export function waveAnnotation(wave: number, subject: string): Labels {
  return { [SYNC_WAVE]: String(validate(z.int(), wave, `${wave} cannot be the wave of ${subject}`)) };
}

export function hookAnnotation(hook: Hook, subject: string): Labels {
  return { [HOOK]: validate(z.enum(['PreSync', 'PostSync']), hook, `${subject} cannot be a ${hook} hook`) };
}
