import { z } from 'zod';
import { groupKindOf } from '../../kubernetes/identity';
import type { Model } from '../../plan/model';
import { patched } from '../../plan/patching';
import { principalOf } from '../../upstream/edits';
import type { Release } from '../../upstream/release';
import { sortedUnique } from '../../util/collections';
import { didYouMean, UserError } from '../../util/errors';
import { dnsLabel } from '../../util/validate';
import { needsOf, type Setting } from '../setting';
import { userIsOneOf } from './shared/user-header';

export interface ModelRegistryProps {
  /** The profiles that share the one registry. Each can read and change every model in it. */
  readonly profiles: readonly string[];
}

const schema = z
  .strictObject({ profiles: z.array(dnsLabel).min(1) })
  .optional()
  .transform((props) => ({ profiles: props?.profiles }));

export const modelRegistry: Setting<ModelRegistryProps, typeof schema> = {
  schema,
  needs: ({ profiles }) => needsOf('turn-on', ['modelRegistry', profiles, 'model-registry']),
  changes: ({ profiles }, release) =>
    release.has('model-registry')
      ? [{ type: 'pass', name: 'access', run: (model) => admitOnly(servedProfiles(profiles, model), model, release) }]
      : [],
};

function servedProfiles(named: readonly string[] | undefined, { objects }: Model): readonly string[] {
  const declared = objects
    .filter(({ facts }) => groupKindOf(facts) === 'Profile.kubeflow.org')
    .map(({ facts }) => facts.name);
  const unknown = named?.find((name) => !declared.includes(name));
  if (unknown)
    throw new UserError(
      `modelRegistry.profiles: there is no profile ${unknown}.${didYouMean(unknown, declared)} Declare it in "profiles".`,
    );
  if (named ?? declared.length <= 1) return named ?? declared;
  throw new UserError(
    "Model Registry cannot keep profiles apart: each can read and change the others' models. " +
      `Name those that may share it, as in modelRegistry: { profiles: ['${declared[0]}'] }.`,
  );
}

/** Upstream's policies admit every login, and every pod that sends a token of any kind. */
function admitOnly(namespaces: readonly string[], model: Model, release: Release): Model {
  // The dashboard goes by the same annotations.
  const members = model.objects
    .filter(({ facts }) => facts.kind === 'RoleBinding' && namespaces.includes(facts.namespace!))
    .map(({ manifest }) => manifest?.metadata.annotations ?? {});
  const gateway = [{ source: { principals: [principalOf(release.role('istio.gateway'))] } }];
  const through = (roles: readonly string[], to?: object[]): object[] => {
    const users = sortedUnique(members.flatMap(({ user, role = '' }) => (user && roles.includes(role) ? user : [])));
    // An empty list would admit everyone.
    return users.length > 0 ? [{ from: gateway, ...(to && { to }), when: [userIsOneOf(users)] }] : [];
  };
  const people = [...through(['admin', 'edit']), ...through(['view'], [{ operation: { methods: ['GET'] } }])];
  const ui = { source: { principals: [principalOf(release.role('model-registry.ui'))] } };
  const pods = namespaces.length > 0 ? [{ source: { namespaces } }] : [];
  const rules = new Map([
    [release.role('model-registry.uiPolicy').key, people],
    [release.role('model-registry.serverPolicy').key, [...people, { from: [ui, ...pods] }]],
  ]);
  const objects = model.objects.map((object) => {
    const own = rules.get(object.key);
    const merge = own && { spec: { rules: own.length > 0 ? own : null } };
    return merge ? patched(object, { type: 'merge', merge, origin: 'modelRegistry' }) : object;
  });
  return { ...model, objects };
}
