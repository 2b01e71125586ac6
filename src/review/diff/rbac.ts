import { groupKindOf } from '../../kubernetes/identity';
import { listAt, textAt } from '../../kubernetes/manifest';
import { sortedUnique } from '../../util/collections';
import type { InputObject } from '../input';
import { canonical } from './canonical';
import { latestOf, type Pair, type RbacChange } from './model';
import { changeType } from './objects';

export const RBAC_GROUP = 'rbac.authorization.k8s.io';
/** Its controller makes the owner an administrator of the namespace. */
const PROFILE = 'Profile.kubeflow.org';

/** One thing that a role allows or a binding gives: get on pods, or ClusterRole/view to Group/team-a. */
type Grant = readonly [what: string, preposition: string, target: string];

/** What a role or binding allows that it did not, and the reverse, however its rules are split or ordered. */
export function rbacChange(pair: Pair): RbacChange | undefined {
  const { id, key } = latestOf(pair);
  if (id.group !== RBAC_GROUP && groupKindOf(id) !== PROFILE) return undefined;
  const [before, after] = [grantsOf(pair.before), grantsOf(pair.after)];
  const [granted, revoked] = [beyond(after, before), beyond(before, after)];
  return granted.length + revoked.length > 0 ? { object: key, type: changeType(pair), granted, revoked } : undefined;
}

export function roleOf({ manifest }: InputObject): string {
  return `${textAt(manifest, 'roleRef', 'kind')}/${textAt(manifest, 'roleRef', 'name')}`;
}

function grantsOf(object: InputObject | undefined): Grant[] {
  if (!object) return [];
  const { manifest, id } = object;
  if (groupKindOf(id) === PROFILE) {
    const owner = ['kind', 'name'].map((field) => textAt(manifest, 'spec', 'owner', field)).filter(Boolean);
    return [['ownership', 'to', owner.join('/')]];
  }
  const subjects = listAt(manifest, 'subjects').map((subject): Grant => {
    const kind = textAt(subject, 'kind');
    const namespace = kind === 'ServiceAccount' ? (textAt(subject, 'namespace') ?? id.namespace) : undefined;
    return [roleOf(object), 'to', [kind, namespace, textAt(subject, 'name')].filter(Boolean).join('/')];
  });
  const gathered = listAt(manifest, 'aggregationRule', 'clusterRoleSelectors').map((selector): Grant => [
    'the rules',
    'of roles that match',
    canonical(selector),
  ]);
  const given = Object.entries(manifest.metadata.labels ?? {})
    .filter(([label, value]) => label.includes('/aggregate-to-') && value === 'true')
    .map(([label]): Grant => ['its rules', 'to', label.split('/aggregate-to-')[1]!]);
  return [...listAt(manifest, 'rules').flatMap(ruleGrants), ...subjects, ...gathered, ...given];
}

function ruleGrants(rule: unknown): Grant[] {
  const list = (field: string): string[] => listAt(rule, field).map(String);
  const names = list('resourceNames').map((name) => ` named ${name}`);
  const resources = list('apiGroups')
    .flatMap((group) =>
      list('resources').map((resource) => resource.replace(/^[^/]*/, (name) => (group ? `${name}.${group}` : name))),
    )
    .flatMap((resource) => (names.length > 0 ? names.map((name) => resource + name) : resource));
  return [...resources, ...list('nonResourceURLs')].flatMap((target) =>
    list('verbs').map((verb): Grant => [verb, 'on', target]),
  );
}

/** The grants that `others` lack, with verbs and resources that go together on one line. */
function beyond(grants: readonly Grant[], others: readonly Grant[]): string[] {
  const had = new Set(others.map((grant) => grant.join(' ')));
  const extra = grants.filter((grant) => !had.has(grant.join(' ')) && !had.has(grant.with(0, '*').join(' ')));
  const byTarget = [...Map.groupBy(extra, ([, preposition, target]) => `${preposition} ${target}`).values()].map(
    (members) => {
      const [, preposition, target] = members[0]!;
      return { lead: `${sortedUnique(members.map(([what]) => what)).join(', ')} ${preposition}`, target };
    },
  );
  return [...Map.groupBy(byTarget, ({ lead }) => lead)]
    .map(([lead, members]) => `${lead} ${sortedUnique(members.map(({ target }) => target)).join(', ')}`)
    .sort();
}
