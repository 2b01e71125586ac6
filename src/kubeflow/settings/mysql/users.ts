import type { Shipment, Shipped } from '../../../upstream/shipped';

/** The workloads that mount or read the object, or that key of it. */
export function usersOf(release: Shipment, object: Shipped, dataKey?: string): Shipped[] {
  return release.objects.filter(({ facts }) =>
    facts.references?.some(({ to, key }) => to === object.key && (!dataKey || key === dataKey)),
  );
}
