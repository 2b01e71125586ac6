import { declaredId, displayKey, keyOf, parseKey } from '../../kubernetes/identity';
import { listAt, type Manifest, textAt } from '../../kubernetes/manifest';
import { managedKeys } from '../live';
import type { Target } from '../target';

/** A way into a declared profile that Git does not have, so that no commit would close it. */
export interface UndeclaredAccess {
  readonly profile: string;
  readonly who: string;
  readonly role: string;
  readonly object: string;
}

export async function undeclaredAccess(
  { plan, cluster }: Target,
  applications: Iterable<Manifest>,
): Promise<UndeclaredAccess[]> {
  const keys = plan.objects.map(({ key }) => key);
  const profiles = new Set(
    keys.filter((key) => key.startsWith('Profile.kubeflow.org/')).map((key) => parseKey(key).name),
  );
  if (profiles.size === 0) return [];
  const known = new Set([...keys, ...managedKeys(applications)]);
  const undeclared = async (kind: string): Promise<Manifest[]> =>
    (await cluster.list(kind)).filter(
      (object) =>
        profiles.has(object.metadata.namespace!) && !known.has(keyOf(declaredId(object))) && !followsProfile(object),
    );
  const [bindings, policies] = await Promise.all([
    undeclared('rolebindings.rbac.authorization.k8s.io'),
    undeclared('authorizationpolicies.security.istio.io'),
  ]);
  const access = (object: Manifest, role: string, who: readonly string[]): UndeclaredAccess[] =>
    who.map((each) => ({
      profile: object.metadata.namespace!,
      who: each,
      role,
      object: displayKey(keyOf(declaredId(object))),
    }));
  return [
    ...bindings.flatMap((binding) => access(binding, textAt(binding, 'roleRef', 'name') ?? '', outsiders(binding))),
    ...policies.flatMap((policy) => access(policy, 'mesh', admitted(policy))),
  ];
}

/** What controllers make for each Profile or for its namespace follows from what Git says. */
const followsProfile = ({ metadata }: Manifest): boolean =>
  listAt(metadata, 'ownerReferences').some((owner) => ['Profile', 'Namespace'].includes(textAt(owner, 'kind') ?? ''));

/** Its subjects, but for the profile's own service accounts. */
function outsiders(binding: Manifest): string[] {
  const { namespace: own } = binding.metadata;
  return listAt(binding, 'subjects').flatMap((subject) => {
    const [kind, name = '', namespace] = ['kind', 'name', 'namespace'].map((field) => textAt(subject, field));
    if (kind === 'ServiceAccount') return namespace && namespace !== own ? `ServiceAccount ${namespace}/${name}` : [];
    return kind === 'User' ? name : `${kind} ${name}`;
  });
}

/** Whom an AuthorizationPolicy lets in. */
function admitted(policy: Manifest): string[] {
  if ((textAt(policy, 'spec', 'action') ?? 'ALLOW') !== 'ALLOW') return [];
  const who = listAt(policy, 'spec', 'rules').flatMap((rule) => {
    const values = listAt(rule, 'when').flatMap((condition) => listAt(condition, 'values'));
    const sources = listAt(rule, 'from').flatMap((from) =>
      ['principals', 'namespaces', 'requestPrincipals', 'ipBlocks'].flatMap((field) => listAt(from, 'source', field)),
    );
    return [values, sources].find(({ length }) => length > 0)?.map(String) ?? 'any caller';
  });
  return [...new Set(who)];
}
