import { z } from 'zod';
import { isTooLargeForClientSideApply } from '../argocd/annotations';
import { openProject } from '../argocd/project';
import type { Delivery } from '../dist/plan';
import { DEFAULT_NAMESPACE } from '../kubernetes/scopes';
import { UserError } from '../util/errors';
import type { Model, ModelObject } from './model';

export type CrdProps =
  /** Argo CD applies them server-side. */
  | { readonly strategy: 'server-side' }
  /** They form a Helm chart, which Argo CD syncs and which `helm install` also takes. */
  | { readonly strategy: 'helm' }
  /** They stay out of Argo CD. `bootstrap` or `install-crds.sh` applies them. */
  | {
      readonly strategy: 'external';
      /**
       * Only those too large for client-side apply, or all.
       * @default 'large'
       */
      readonly which?: 'large' | 'all';
    };

export const crdSchema = z
  .discriminatedUnion(
    'strategy',
    [
      z.strictObject({ strategy: z.literal('server-side') }),
      z.strictObject({ strategy: z.literal('helm') }),
      z.strictObject({ strategy: z.literal('external'), which: z.enum(['large', 'all']).default('large') }),
    ],
    "use { strategy: 'server-side' }, { strategy: 'helm' } or { strategy: 'external' }",
  )
  .default({ strategy: 'server-side' }) satisfies z.ZodType<unknown, CrdProps | undefined>;

export type CrdSettings = z.output<typeof crdSchema>;

export function deliveryFor({ strategy }: CrdSettings, wanted: Delivery | undefined): Delivery {
  if (strategy === 'server-side') return wanted ?? 'linked';
  if (wanted !== 'linked') return 'rendered';
  throw new UserError(
    `The CRD strategy "${strategy}" writes the CRDs out in full, which the linked delivery never does. ` +
      'Set delivery (or KUBEFLOW_DELIVERY) to "rendered", or leave it unset.',
  );
}

/** Moves the CRDs that stay out of Argo CD to a layer called `name`, ahead of all others. */
export function withExternalCrds(model: Model, crds: CrdSettings, name: string): Model {
  const all = crds.strategy === 'external' && crds.which === 'all';
  const first = model.objects.reduce((least, { layer }) => Math.min(least, layer.wave), 0);
  const layer = { name, wave: first - 1, namespace: DEFAULT_NAMESPACE, project: openProject(name) };
  const isExternal = ({ facts }: ModelObject): boolean =>
    facts.crd !== undefined && (all || isTooLargeForClientSideApply(facts));
  return { ...model, objects: model.objects.map((object) => (isExternal(object) ? { ...object, layer } : object)) };
}
