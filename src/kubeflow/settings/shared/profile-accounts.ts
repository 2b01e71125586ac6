import type { Construct } from 'constructs';
import { ApiObject } from 'cdk8s';
import { KEPT } from '../../../argocd/annotations';
import type { Labels } from '../../../kubernetes/manifest';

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
