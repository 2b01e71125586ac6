import { isDeepStrictEqual } from 'node:util';
import { isRecreated } from '../../../argocd/sync-settings';
import { displayKey, parseKey } from '../../../kubernetes/identity';
import { listAt, type Manifest, recordAt, textAt, valueAt } from '../../../kubernetes/manifest';
import { liveObjects, managedKeys } from '../../live';
import { wasApplied } from '../adopt/applied-fields';
import type { Misfit, Survey } from './survey';

const isProfile = (key: string): boolean => key.startsWith('Profile.kubeflow.org/');

/** What would be lost or refused when Argo CD takes over objects that exist. */
export async function takeoverMisfits({ plan, cluster, applications, wanted }: Survey): Promise<Misfit[]> {
  const managed = managedKeys(applications.values());
  const objects = plan.objects.filter(
    ({ key }) => !managed.has(key) && (isProfile(key) || parseKey(key).group === 'apps'),
  );
  const live = await liveObjects(
    cluster,
    objects.map(({ key }) => key),
  );
  const adopted = objects.filter(({ key }) => live.has(key) && (isProfile(key) || wasApplied(live.get(key)!)));
  const pairs = [...(await wanted(adopted))];
  const reselected = pairs.filter(([key, own]) => !isProfile(key) && changesSelector(live.get(key)!, own));
  const text =
    `The selector of ${reselected.map(([key]) => displayKey(key)).join(' and ')} would change, which the API server refuses. ` +
    "Name the release that the cluster runs; if that is upstream's 26.03.1, set repairs: { 'immutable-fields': false }.";
  return [
    ...(reselected.length > 0 ? [{ text }] : []),
    ...pairs.filter(([key]) => isProfile(key)).flatMap(([key, own]) => profileMisfits(live.get(key)!, own)),
  ];
}

function changesSelector(live: Manifest, wanted: Manifest): boolean {
  const [before, after] = [live, wanted].map((each) => valueAt(each, 'spec', 'selector'));
  const isReplaced = isRecreated({ annotations: wanted.metadata.annotations, applicationOptions: [] });
  return !isReplaced && !isDeepStrictEqual(before, after);
}

/** A quota on `cpu` is one on `requests.cpu`. */
function limitsOf(profile: Manifest): Map<string, string> {
  const hard = Object.entries(recordAt(profile, 'spec', 'resourceQuotaSpec', 'hard') ?? {});
  return new Map(hard.map(([name, amount]) => [name.replace(/^(requests\.|count\/)/, ''), `${name}: ${amount}`]));
}

function profileMisfits(live: Manifest, wanted: Manifest): Misfit[] {
  const { name } = live.metadata;
  const limits = limitsOf(wanted);
  const pluginsOf = (profile: Manifest): unknown[] =>
    listAt(profile, 'spec', 'plugins').map((each) => textAt(each, 'kind'));
  const lost = [
    ...[...limitsOf(live)].filter(([limit]) => !limits.has(limit)).map(([, text]) => `the quota ${text}`),
    ...pluginsOf(live)
      .filter((kind) => !pluginsOf(wanted).includes(kind))
      .map((kind) => `the plugin ${kind}`),
  ];
  const [before, after] = [live, wanted].map((profile) => textAt(profile, 'spec', 'owner', 'name'));
  const loss = `The Profile ${name} has ${lost.join(' and ')}, which your program lacks. Declare that under "profiles", or take it off the Profile.`;
  return [
    ...(lost.length > 0 ? [{ text: loss }] : []),
    ...(before === after ? [] : [{ text: `The Profile ${name} passes from ${before} to ${after}.`, isRisk: true }]),
  ];
}
