import { Construct, type IConstruct } from 'constructs';
import { dnsLabel, validate } from '../util/validate';
import { requireConstructs } from './require-construct';

/** A named group of objects inside a layer. Its id names their folder, and shows in `explain` and in the picture. */
export class Component extends Construct {
  /** The component called `name` in `scope`, made on first use. */
  static in(scope: Construct, name: string): Component {
    const existing = scope.node.tryFindChild(name);
    return existing instanceof Component ? existing : new Component(scope, name);
  }

  constructor(scope: Construct, id: string) {
    super(scope, validate(dnsLabel, id, `"${id}" cannot be the name of a component`));
  }

  /** Its objects are applied only once these objects, or all objects in these constructs, are Healthy. */
  addDependency(...dependencies: IConstruct[]): this {
    requireConstructs(`${this.node.path}: addDependency`, dependencies);
    this.node.addDependency(...dependencies);
    return this;
  }
}
