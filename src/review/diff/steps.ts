import { CRD_SCRIPT } from '../../dist/layout';
import { ROOT_FILE } from '../../dist/plan';
import { displayKey, parseKey } from '../../kubernetes/identity';
import { someOf } from '../../util/wording';
import { applicationIn, type ObjectChange, type Side, type Sides } from './model';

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
  const known = new Set(secretKeys(before).map(({ secret, key }) => `${secret}/${key}`));
  const missing = secretKeys(after).filter(({ secret, key }) => !known.has(`${secret}/${key}`));
  if (missing.length > 0) {
    const secrets = someOf([...new Set(missing.map(({ secret }) => secret))], 5);
    steps.push(`New credentials are needed in ${secrets}. Run ${BOOTSTRAP}, or pods will wait for them.`);
  }
  if (changes.some(({ application }) => application === ROOT_FILE)) {
    steps.push(`${ROOT_FILE} changes, and Argo CD does not sync it. After the merge, run ${BOOTSTRAP}.`);
  }
  return steps;
}

function secretKeys({ plan }: Side): { secret: string; key: string }[] {
  return (plan?.credentials ?? []).flatMap(({ namespace, name, keys }) =>
    keys.map((key) => ({ secret: `Secret/${namespace}/${name}`, key })),
  );
}
