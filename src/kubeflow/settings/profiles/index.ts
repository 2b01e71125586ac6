import { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { Profile } from '../../../../imports/profile-kubeflow.org';
import { add, needsOf, type Setting } from '../../setting';
import { addContributors, addOwner, type Callers, callersIn } from './contributors';
import { ACCOUNTS_WITHOUT_IDENTITY, addIdentity, askForAzureIdentity } from './identity';
import { admitToModels } from './models';
import { addPodDefault } from './pod-defaults';
import { type ProfileProps, type ProfileSettings, profilesSchema } from './props';
import { addDefaultRequests, quotaSpec } from './quota';
import { shard } from './shards';

export const profiles: Setting<readonly ProfileProps[], typeof profilesSchema> = {
  schema: profilesSchema,
  needs(all) {
    const podDefaults = all.flatMap((profile) => profile.podDefaults);
    return [
      ...needsOf('turn-on', ['profiles', all.length, 'profiles']),
      ...needsOf(
        'refuse',
        ['profiles[].podDefaults', podDefaults.length, 'poddefaults'],
        ['profiles[].podDefaults[].pipelinesToken', podDefaults.some((each) => each.pipelinesToken), 'pipelines'],
      ),
    ];
  },
  *changes(all, release) {
    yield ACCOUNTS_WITHOUT_IDENTITY;
    if (all.some(({ identity }) => identity?.azure)) yield* askForAzureIdentity(release);
    const weighted = all.map((profile) => ({
      ...profile,
      // Seven of its own. The PodDefaults of `registry` and `proxy` fit in the room that MOST_OBJECTS leaves.
      objects: 7 + 2 * profile.contributors.length + profile.podDefaults.length + (profile.identity?.azure ? 1 : 0),
    }));
    yield* [...shard(weighted)].map(([number, members]) => {
      const layer = number === 0 ? 'profiles' : ({ suffix: `profiles-${number}`, like: 'profiles' } as const);
      const callers = callersIn(release);
      return add({ layer, component: 'workspaces' }, (scope) => {
        for (const profile of members) {
          const own = new Construct(scope, `profile-${profile.name}`);
          addProfile(own, profile, callers);
          if (profile.identity) addIdentity(own, profile.name, profile.identity, release);
          if (release.has('kserve'))
            admitToModels(own, profile.name, [profile.owner, ...profile.contributors.map(({ user }) => user)]);
        }
      });
    });
  },
};

function addProfile(
  scope: Construct,
  { name, owner, contributors, labels, annotations, quota, podDefaults }: ProfileSettings,
  callers: Callers,
): void {
  // Argo CD cannot wait for the controller to make the namespace, so it comes from here. The controller adopts one
  // whose annotation names the Profile's owner, which also lets the owner change. But it does not put that one in the mesh.
  const namespace = new ApiObject(scope, 'namespace', {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name, annotations: { ...annotations, owner }, labels: { ...labels, 'istio-injection': 'enabled' } },
  });
  const profile = new Profile(scope, 'profile', {
    metadata: { name, labels, annotations },
    spec: { owner: { kind: 'User', name: owner }, resourceQuotaSpec: quotaSpec(quota) },
  });
  profile.node.addDependency(namespace);
  addDefaultRequests(scope, name, quota);
  addOwner(scope, name, owner);
  addContributors(scope, name, contributors, callers);
  for (const podDefault of podDefaults) addPodDefault(scope, name, podDefault);
}
