import type { ObjectFacts } from '../../kubernetes/facts';
import { displayKey, groupKindOf, keyOf } from '../../kubernetes/identity';
import { componentServedBy } from '../../upstream/components';
import type { UpstreamComponent } from '../../upstream/shipped';
import type { ComponentName } from '../../upstream/releases/names';
import type { ReleaseTable } from '../../upstream/releases/table';

const WORKSPACES = { profiles: 'its users work in the namespaces of Profiles' };
const POD_DEFAULTS = { poddefaults: 'its form lists PodDefaults' };

/** Requirements that only show in a program's code or configuration, each with its reason. */
const UNSEEN: Readonly<Record<string, Partial<Record<ComponentName, string>>>> = {
  'kubeflow-gateway': { 'oauth2-proxy': 'without it, any visitor could claim to be any user' },
  'oauth2-proxy': { dex: 'it sends users there to log in' },
  'knative-serving': {
    'kubeflow-gateway': 'it routes outside traffic through this gateway',
    'cluster-local-gateway': 'it routes traffic inside the cluster through this gateway',
  },
  profiles: { 'kubeflow-roles': 'it binds users to these roles' },
  dashboard: WORKSPACES,
  katib: WORKSPACES,
  kserve: { ...WORKSPACES, 'knative-serving': 'it runs models as Knative Services' },
  'model-catalog': { 'model-registry': 'it is shown on its page' },
  'model-registry': WORKSPACES,
  notebooks: { ...WORKSPACES, ...POD_DEFAULTS },
  pipelines: WORKSPACES,
  tensorboards: { ...WORKSPACES, ...POD_DEFAULTS },
  volumes: { ...WORKSPACES, notebooks: 'its page lists the Notebooks that use each volume' },
} satisfies Partial<Record<ComponentName, unknown>>;

/** What an object brings into being: keys of objects, and kinds. */
function offersOf(facts: ObjectFacts): string[] {
  return [keyOf(facts), ...(facts.provides ?? []), ...(facts.crd ? [facts.crd.defines] : [])];
}

/** What an object names: its kind, and keys of objects. */
function needsOf(facts: ObjectFacts): string[] {
  return [
    groupKindOf(facts),
    ...(facts.namespace ? [`Namespace/${facts.namespace}`] : []),
    ...(facts.references ?? []).map(({ to }) => to),
    ...(facts.webhooks ?? []).flatMap(({ service }) => service ?? []),
  ];
}

/** For each component, the others that it needs, each with a reason. */
export function requirementsOf(
  table: ReleaseTable,
  components: readonly UpstreamComponent[],
): Map<string, Map<string, string>> {
  const offers = components.map((component) => new Set(component.objects.flatMap(offersOf)));
  // Of several that offer the same, the first counts: upstream's example comes before the optional components.
  const owners = new Map(
    components.flatMap(({ name }, index) => [...offers[index]!].map((offer) => [offer, name] as const)).reverse(),
  );
  const names = new Set(components.map(({ name }) => name));
  return new Map(
    components.map((component, index) => {
      const { name } = component;
      const reasons = new Map(Object.entries(UNSEEN[name] ?? {}).filter(([other]) => names.has(other)));
      for (const object of component.objects.filter((each) => !componentServedBy(table, name, each))) {
        for (const need of needsOf(object).filter((each) => !offers[index]!.has(each))) {
          const owner = owners.get(need);
          const what = need.includes('/') ? displayKey(need) : 'its CRD';
          if (owner && !reasons.has(owner)) reasons.set(owner, `${displayKey(keyOf(object))} needs ${what}`);
        }
      }
      return [name, reasons];
    }),
  );
}
