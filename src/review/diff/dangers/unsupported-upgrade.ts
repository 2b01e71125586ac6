import { ROOT_FILE } from '../../../dist/plan';
import { findRelease, RELEASES } from '../../../upstream/releases';
import type { Danger, Sides } from '../model';

/** It is about the installation, not about one object. A fork counts as the release that it is nearest to. */
export function unsupportedUpgrade({ before, after }: Sides): Danger[] {
  const [from, to] = [before, after].map(({ plan }) => findRelease(plan?.release?.table));
  if (!from || !to || from === to || to.upgrade.from.includes(from.name)) return [];
  const route = RELEASES.slice(RELEASES.indexOf(to), RELEASES.indexOf(from))
    .map(({ name }) => name)
    .reverse();
  return [
    {
      id: 'unsupported-upgrade',
      object: `Application.argoproj.io/${after.plan!.argocd.namespace}/${after.plan!.root}`,
      application: ROOT_FILE,
      change: `Kubeflow goes from ${from.name} to ${to.name}`,
      effect: 'Its programs convert their data and CRDs one release at a time, and only forwards.',
      fix:
        route.length > 0
          ? `Go to ${route.join(', then to ')}, one commit each.`
          : `Stay on ${from.name}, or install ${to.name} anew and restore a backup.`,
    },
  ];
}
