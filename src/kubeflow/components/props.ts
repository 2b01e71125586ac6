import { z } from 'zod';
import { COMPONENT_NAMES, type ComponentName } from '../../upstream/releases/names';

/** `true` or `false` by name. A component that is not named is on if upstream's example has it, or if one needs it. */
export interface ComponentsProps extends Readonly<
  Partial<Record<Exclude<ComponentName, 'cert-manager' | 'istio' | 'pipelines'>, boolean>>
> {
  /**
   * Start from these and what they need, in place of upstream's example.
   * @default - the components of upstream's example
   */
  readonly only?: readonly ComponentName[];
  /**
   * `external` uses the cert-manager that the cluster already runs.
   * @default - as any other component
   */
  readonly 'cert-manager'?: boolean | 'external';
  /**
   * `external` uses the Istio that the cluster already runs. `gke`, `k3s` and `microk8s` put the CNI plugin where
   * those look for it.
   * `ambient` adds the ambient data plane for your own namespaces; Kubeflow's pods keep their sidecars.
   * @default - as any other component
   */
  readonly istio?:
    boolean | 'external' | 'gke' | 'k3s' | 'microk8s' | 'ambient' | 'ambient-gke' | 'ambient-k3s' | 'ambient-microk8s';
  /**
   * `kubernetes-native` stores pipeline definitions as custom resources, not in the database.
   * @default - as any other component
   */
  readonly pipelines?: boolean | 'kubernetes-native';
  /**
   * Components that only a fork or another release has, by the names in its catalog.
   * @default - as any other component
   */
  readonly fork?: Readonly<Record<string, boolean>>;
}

const onOrOff = z.boolean('use true or false').optional();
const switches = Object.fromEntries(COMPONENT_NAMES.map((name) => [name, onOrOff]));

export const componentsSchema = z
  .strictObject({
    ...(switches as Record<ComponentName, typeof onOrOff>),
    only: z.array(z.enum(COMPONENT_NAMES)).readonly().optional(),
    'cert-manager': z.literal([true, false, 'external']).optional(),
    istio: z
      .literal([
        true,
        false,
        'external',
        'gke',
        'k3s',
        'microk8s',
        'ambient',
        'ambient-gke',
        'ambient-k3s',
        'ambient-microk8s',
      ])
      .optional(),
    pipelines: z.literal([true, false, 'kubernetes-native']).optional(),
    fork: z.record(z.string(), z.boolean()).optional(),
  })
  .superRefine((components, context) => {
    for (const name of components.only?.filter((listed) => components[listed] === false) ?? []) {
      context.addIssue({ code: 'custom', path: [name], message: 'it is off, but "only" lists it; remove one' });
    }
  })
  .prefault({}) satisfies z.ZodType<ComponentsProps, ComponentsProps | undefined>;
