import { Construct } from 'constructs';
import { UserError } from '../util/errors';

/** For a program that runs without the compiler: `constructs` fails later, and with no word of where. */
export function requireConstructs(call: string, values: readonly unknown[]): void {
  if (values.every((value) => Construct.isConstruct(value))) return;
  throw new UserError(`${call} takes constructs, such as kubeflow.object(kind, name), and no list or missing value.`);
}
