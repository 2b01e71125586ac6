import type { Construct } from 'constructs';
import { ApiObject } from 'cdk8s';
import { KEPT } from '../../../argocd/annotations';
import { groupKindOf, makeKey } from '../../../kubernetes/identity';
import type { Labels } from '../../../kubernetes/manifest';
import type { Model, ModelObject } from '../../../plan/model';
import type { PassTools } from '../../setting';

/** What notebooks, pipeline steps, trials, training jobs and model servers run as. */
export const PROFILE_ACCOUNTS = ['default', 'default-editor'];

/** The Profiles controller leaves alone an account that exists. Pruning one would void the tokens of running pods. */
export function addProfileAccount(scope: Construct, namespace: string, name: string, annotations?: Labels): void {
  new ApiObject(scope, `account-${name}`, {
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: { name, namespace, annotations: { ...annotations, ...KEPT } },
  });
}

export const profilesIn = ({ objects }: Model): ModelObject[] =>
  objects.filter(({ facts }) => groupKindOf(facts) === 'Profile.kubeflow.org');

/** Adds those accounts of the profiles that neither a setting nor the program has declared. */
export function withAccountsOf(
  profiles: readonly ModelObject[],
  model: Model,
  origin: string,
  { author }: PassTools,
): Model {
  const keys = new Set(model.objects.map(({ key }) => key));
  const accounts = profiles.flatMap(({ facts, layer, component }) =>
    author({ layer, component, origin }, (scope) => {
      for (const name of PROFILE_ACCOUNTS)
        if (!keys.has(makeKey('ServiceAccount', facts.name, name))) addProfileAccount(scope, facts.name, name);
    }),
  );
  return { ...model, objects: [...model.objects, ...accounts] };
}
