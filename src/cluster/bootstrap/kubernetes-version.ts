import coerce from 'semver/functions/coerce';
import lt from 'semver/functions/lt';
import rcompare from 'semver/functions/rcompare';
import type { Plan } from '../../dist/plan';
import { textAt } from '../../kubernetes/manifest';
import type { Target } from '../target';

/** Knative's programs exit on an older Kubernetes. */
const LEAST_FOR_KNATIVE: Readonly<Record<string, string>> = { '26.03': '1.33.0' };

function requirementsOf({ objects, release }: Plan): { least: string; subject: string }[] {
  const knative = objects.find(({ component }) => component.startsWith('knative-'));
  const least = LEAST_FOR_KNATIVE[release?.name ?? ''];
  const hasPolicy = objects.some(({ key }) => key.startsWith('ValidatingAdmissionPolicy.'));
  return [
    ...(hasPolicy ? [{ least: '1.30.0', subject: 'a ValidatingAdmissionPolicy' }] : []),
    ...(knative && least ? [{ least, subject: `${knative.component} of Kubeflow ${release!.name}` }] : []),
  ];
}

export async function kubernetesProblems({ cluster, plan }: Target): Promise<string[]> {
  const [highest] = requirementsOf(plan).sort((a, b) => rcompare(a.least, b.least));
  if (!highest) return [];
  const version = coerce(textAt(JSON.parse(await cluster.run(['get', '--raw=/version'])), 'gitVersion'));
  return version && lt(version, highest.least)
    ? [`Kubernetes is ${version.version}, and ${highest.subject} needs ${highest.least}. Upgrade the cluster first.`]
    : [];
}
