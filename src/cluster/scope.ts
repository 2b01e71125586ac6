import { clusterPlan, hubPlan } from '../dist/fleet';
import { type Plan, readPlan } from '../dist/plan';
import { UserError } from '../util/errors';

/** The plan that a command works on: that of a folder, of a fleet's hub, or of one cluster of a fleet. */
export function planInScope(dist: string, cluster: string | undefined, destinationContext: string | undefined): Plan {
  const plan = readPlan(dist);
  if (plan.fleet && cluster) return clusterPlan(dist, plan, plan.fleet, cluster);
  if (cluster) throw new UserError(`${dist} is no fleet. Drop --cluster.`);
  if (plan.fleet && destinationContext)
    throw new UserError(`${dist} is a fleet. Also say which --cluster that context is.`);
  if (plan.fleet) return hubPlan(plan, plan.fleet);
  if (Object.values(plan.argocd.destination).includes('*')) {
    throw new UserError(`${dist} is part of a fleet. Name the fleet's folder, and the cluster with --cluster.`);
  }
  return plan;
}

/** What `uninstall` may touch. The platform stays. */
export function removablePart(plan: Plan): Plan {
  if (plan.fleet) {
    throw new UserError(
      'A fleet is uninstalled one cluster at a time. Take the cluster out of the fleet, let Argo CD sync, and then ' +
        `delete its Applications (NAME.CLUSTER in the namespace ${plan.argocd.namespace}) from the highest wave down.`,
    );
  }
  const applications = plan.applications.filter(({ platform }) => !platform);
  const names = new Set(applications.map(({ name }) => name));
  return { ...plan, applications, objects: plan.objects.filter(({ application }) => names.has(application)) };
}
