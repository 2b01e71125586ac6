import coerce from 'semver/functions/coerce';
import lt from 'semver/functions/lt';
import rcompare from 'semver/functions/rcompare';
import type { Plan } from '../../dist/plan';
import { textAt } from '../../kubernetes/manifest';
import { findRelease } from '../../upstream/releases';
import type { Target } from '../target';

function requirementsOf({ objects, release }: Plan): { least: string; subject: string }[] {
  const installed = new Set(objects.map(({ component }) => component));
  const components = Object.entries(findRelease(release?.table)?.components ?? {});
  const hasPolicy = objects.some(({ key }) => key.startsWith('ValidatingAdmissionPolicy.'));
  return [
    ...(hasPolicy ? [{ least: '1.30.0', subject: 'a ValidatingAdmissionPolicy' }] : []),
    ...components.flatMap(([name, { leastKubernetes: least }]) =>
      least && installed.has(name) ? { least, subject: `${name} of Kubeflow ${release!.name}` } : [],
    ),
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
