import { CRD_SCRIPT } from '../../dist/layout';
import { type Plan, ROOT_FILE } from '../../dist/plan';
import type { Credential } from '../../kubernetes/credentials';
import { displayKey, parseKey } from '../../kubernetes/identity';
import { someOf } from '../../util/wording';
import { applicationIn, type ObjectChange, type Sides } from './model';

const BOOTSTRAP = '"cdk8s-kubeflow bootstrap"';

/** What must be done by hand, because it lies outside what Argo CD syncs. */
export function manualSteps({ before, after }: Sides, changes: readonly ObjectChange[]): string[] {
  if (!after.plan) {
    const isGone = before.plan && after.objects.length === 0;
    return isGone ? ['This installation leaves Git, but not the cluster. First run "cdk8s-kubeflow uninstall".'] : [];
  }
  if (!before.plan) return [`Argo CD does not know this installation yet. After the merge, run ${BOOTSTRAP}.`];

  const steps: string[] = [];
  const external = after.plan.applications.find((application) => application.external)?.name;
  const crds = changes.filter(({ application, type }) => application === external && type !== 'removed');
  if (crds.length > 0) {
    const names = someOf(
      crds.map(({ object }) => parseKey(object).name),
      3,
    );
    steps.push(`Before the merge, apply the CRDs outside Argo CD again with "sh ${CRD_SCRIPT}", for ${names}.`);
  }
  const left = changes.filter(
    ({ application, type }) => type === 'removed' && applicationIn(before, application)?.platform,
  );
  if (left.length > 0) {
    const names = someOf(
      left.map(({ object }) => displayKey(object)),
      5,
    );
    steps.push(`The platform's Applications never prune. After the merge, delete ${names}.`);
  }
  steps.push(...credentialSteps(before.plan, after.plan));
  if (changes.some(({ application }) => application === ROOT_FILE)) {
    steps.push(`${ROOT_FILE} changes, and Argo CD does not sync it. After the merge, run ${BOOTSTRAP}.`);
  }
  return steps;
}

/** `bootstrap` only creates a missing Secret that has a recipe. */
function credentialSteps(before: Plan, after: Plan): string[] {
  const nameOf = ({ namespace, name }: Credential): string => `Secret/${namespace}/${name}`;
  const known = new Map(before.credentials.map((secret) => [nameOf(secret), secret.keys]));
  const generated = after.credentials.filter((secret) => secret.generate && !known.has(nameOf(secret)));
  const provided = after.credentials.flatMap((secret) => {
    const old = known.get(nameOf(secret));
    const keys = secret.keys.filter((key) => !old?.includes(key));
    const isNew = old ? keys.length > 0 : !secret.generate;
    return isNew ? nameOf(secret) + (keys.length > 0 ? ` (${keys.join(', ')})` : '') : [];
  });
  return [
    provided.length > 0 ? `Before the merge, provide ${someOf(provided, 8)}, or pods will wait.` : [],
    generated.length > 0 ? `Run ${BOOTSTRAP} to generate ${someOf(generated.map(nameOf), 5)}, or pods will wait.` : [],
  ].flat();
}
