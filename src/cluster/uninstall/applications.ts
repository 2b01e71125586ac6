import { optionsIn, SYNC_OPTIONS } from '../../argocd/sync-settings';
import { CASCADE_FINALIZER, ROOT_LABEL } from '../../argocd/labels';
import { OUTLIVES_ROOT } from '../../argocd/variations';
import { declaredId, keyOf, makeKey } from '../../kubernetes/identity';
import { listAt, type Manifest, textAt } from '../../kubernetes/manifest';
import { UserError } from '../../util/errors';
import { isPlaceholderUrl } from '../../util/git-url';
import { readRoot, sourcesOf } from '../bootstrap/root';
import { endSync, releaseHooks } from '../end-sync';
import { pollUntil } from '../status/follow';
import { APPLICATIONS, type Target } from '../target';

/** The root and every layer in the cluster, also those that the plan no longer has. */
export async function installedApplications({ hub, plan }: Target): Promise<Manifest[]> {
  const all = await hub.list(APPLICATIONS, plan.argocd.namespace);
  return all
    .filter(({ metadata }) => metadata.name === plan.root || metadata.labels?.[ROOT_LABEL] === plan.root)
    .filter(({ metadata }) => !optionsIn(metadata.annotations, SYNC_OPTIONS).includes(OUTLIVES_ROOT));
}

/** Environments in different clusters may share the root's name, so the name does not show that the context is right. */
export async function checkSameInstallation(target: Target): Promise<void> {
  const fields = isPlaceholderUrl(target.plan.argocd.repoUrl) ? ['path', 'targetRevision'] : undefined;
  for (const { wanted, live } of await readRoot(target)) {
    const [ours, theirs] = [sourcesOf(wanted.spec, fields), sourcesOf(live?.spec, fields)];
    // A single Application's sources come and go with its components.
    if (theirs.length === 0 || theirs.some((source) => ours.includes(source))) continue;
    throw new UserError(
      `Nothing was changed: in ${target.hub.context}, ${wanted.metadata.name} follows ${theirs[0]}, but ${target.dist} is ` +
        `${ours[0]}. Name the right folder or --context. If the folder has moved, run bootstrap first.`,
    );
  }
}

/** Deletes the root. Argo CD then removes the layers, and the waves in each, from the last to the first. */
export async function removeApplications(
  target: Target,
  deadline: number,
  tell: (line: string) => void,
): Promise<void> {
  const { hub, cluster, plan } = target;
  const { namespace } = plan.argocd;
  const root = await readRoot(target);
  const removeAndWait = async (name: string): Promise<void> => {
    let left = (await installedApplications(target)).map(({ metadata }) => metadata);
    const metadata = left.find((each) => each.name === name);
    if (!metadata) return;
    if (!metadata.deletionTimestamp)
      await hub.mergePatch(APPLICATIONS, metadata, { metadata: { finalizers: [CASCADE_FINALIZER] } });
    await hub.delete(APPLICATIONS, [name], namespace);
    const isGone = await pollUntil(deadline, async () => {
      const applications = await installedApplications(target);
      // Argo CD deletes no Application while its sync runs, and that of a stuck install never ends.
      for (const going of applications.filter((each) => each.metadata.deletionTimestamp)) {
        await endSync(hub, going);
        await releaseHooks(cluster, going);
      }
      const now = applications.map((application) => application.metadata);
      for (const before of left) if (!now.some((each) => each.name === before.name)) tell(`Removed ${before.name}`);
      left = now;
      return !now.some((each) => each.name === name);
    });
    if (isGone) return;
    throw new UserError(
      `Still there: ${left.map((each) => each.name).join(', ')}. Check that Argo CD's controller runs and that no finalizer ` +
        'holds an object of the last layer, then run uninstall again.',
    );
  };

  await removeAndWait(plan.root);
  // Layers outlive a root that someone deleted without cascading.
  const waveOf = (name: string): number => plan.applications.find((each) => each.name === name)?.wave ?? Infinity;
  const orphans = (await installedApplications(target)).map(({ metadata }) => metadata.name);
  for (const name of orphans.sort((a, b) => waveOf(b) - waveOf(a))) await removeAndWait(name);
  for (const { resource, wanted } of root.toReversed()) await hub.delete(resource, [wanted.metadata.name], namespace);
}

/** Controllers make webhook configurations of their own. One that calls a Service that is gone can block a whole cluster. */
export async function removeDeadWebhooks({ cluster, plan }: Target): Promise<string[]> {
  const alive = new Set((await cluster.list('services')).map((service) => keyOf(declaredId(service))));
  const dead = new Set(
    plan.objects.map(({ key }) => key).filter((key) => key.startsWith('Service/') && !alive.has(key)),
  );
  const callsDeadService = (webhook: unknown): boolean => {
    const [namespace, name = ''] = ['namespace', 'name'].map((field) =>
      textAt(webhook, 'clientConfig', 'service', field),
    );
    return dead.has(makeKey('Service', namespace, name));
  };
  const configurations = await cluster.list('mutatingwebhookconfigurations,validatingwebhookconfigurations');
  const stale = configurations.filter((configuration) => listAt(configuration, 'webhooks').some(callsDeadService));
  for (const { kind, metadata } of stale) await cluster.delete(kind, [metadata.name]);
  return stale.map(({ kind, metadata }) => `${kind}/${metadata.name}`);
}
