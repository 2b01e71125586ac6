import { ApiObject, App, Chart } from 'cdk8s';
import type { Manifest } from '../kubernetes/manifest';
import type { Scopes } from '../kubernetes/scopes';
import type { UserDependency } from '../ordering/order';
import { addedObject, type Home, type ModelObject } from '../plan/model';
import type { Create } from './setting';

export interface Authored {
  readonly objects: ModelObject[];
  readonly dependencies: UserDependency[];
}

/** Evaluates cdk8s constructs outside the program's tree, so that making them changes nothing there. */
export function author(home: Home, scopes: Scopes, create: Create): Authored {
  const chart = new Chart(new App(), 'scratch');
  create(chart);
  const made = chart.node.findAll().filter(ApiObject.isApiObject);
  const objects = new Map(made.map((each) => [each, addedObject(each.toJson() as Manifest, scopes, home)]));
  const dependencies = made
    .filter(({ node }) => node.dependencies.length > 0)
    .map((each) => ({
      dependents: [objects.get(each)!.key],
      prerequisites: each.node.dependencies.map((other) => objects.get(other as ApiObject)!.key),
      reason: `${home.origin} needs this to be there first`,
    }));
  return { objects: [...objects.values()], dependencies };
}
