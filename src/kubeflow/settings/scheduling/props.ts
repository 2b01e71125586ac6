import { z } from 'zod';
import { dnsName } from '../../../util/validate';
import { labelsSchema, type Resources, resourcesSchema, type Toleration, tolerationSchema } from '../shared/pod-props';

/** What can be set for all of Kubeflow, for a component or for one workload. The narrowest level wins. */
export interface PodScheduling {
  /**
   * Node labels. It takes the place of a wider level's, and adds to upstream's.
   * @default - as the wider level
   */
  readonly nodeSelector?: Readonly<Record<string, string>>;
  /**
   * They take the place of a wider level's, and add to upstream's.
   * @default - as the wider level
   */
  readonly tolerations?: readonly Toleration[];
  /**
   * An existing PriorityClass. A class that upstream gives a workload yields only to that workload's own entry.
   * @default - as the wider level
   */
  readonly priorityClassName?: string;
  /**
   * For each container but init containers, in place of all of upstream's requests and limits.
   * @default - as the wider level
   */
  readonly resources?: Resources;
  /**
   * The number of pods, or the least number under an autoscaler. A wider level skips workloads that must run alone.
   * @default - as the wider level
   */
  readonly replicas?: number;
  /**
   * Where `replicas` is above one, let a node drain take only one pod at a time.
   * @default true
   */
  readonly disruptionBudget?: boolean;
}

export interface WorkloadScheduling extends PodScheduling {
  /**
   * Requests and limits by container name.
   * @default - `resources`
   */
  readonly containers?: Readonly<Record<string, Resources>>;
}

export interface ComponentScheduling extends PodScheduling {
  /**
   * By the name of a Deployment, StatefulSet or DaemonSet. A DaemonSet takes only tolerations from wider levels.
   * @default - none
   */
  readonly workloads?: Readonly<Record<string, WorkloadScheduling>>;
}

export interface SchedulingProps extends PodScheduling {
  /**
   * By component name, also for your own components. The entry of a component that is off has no effect.
   * @default - none
   */
  readonly components?: Readonly<Record<string, ComponentScheduling>>;
}

const podShape = {
  nodeSelector: labelsSchema.optional(),
  tolerations: z.array(tolerationSchema).optional(),
  priorityClassName: dnsName.optional(),
  resources: resourcesSchema.optional(),
  replicas: z.int().min(1, 'use 1 or more; to run none, turn the component off').max(1000).optional(),
  disruptionBudget: z.boolean().optional(),
};

const workloadSchema = z.strictObject({ ...podShape, containers: z.record(z.string(), resourcesSchema).optional() });
const componentSchema = z.strictObject({ ...podShape, workloads: z.record(z.string(), workloadSchema).optional() });

export const schedulingSchema = z
  .strictObject({ ...podShape, components: z.record(z.string(), componentSchema).optional() })
  .optional();
