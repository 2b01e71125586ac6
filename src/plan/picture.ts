import { CRD_SCRIPT } from '../dist/layout';
import {
  argoApplications,
  type Plan,
  type PlannedApplication,
  type PlannedFleet,
  type PlannedObject,
  ROOT_FILE,
} from '../dist/plan';
import { declaredId, groupKindOf, parseKey } from '../kubernetes/identity';
import { listAt, type Manifest, textAt } from '../kubernetes/manifest';
import { sortedUnique } from '../util/collections';
import { codeBlock, escapeMarkdown, markdownTable } from '../util/markdown';
import { counted, someOf } from '../util/wording';

const NAMES_PER_LINE = 4;
const MOST_NAMES = 24;
const MOST_KINDS_IN_A_ROW = 4;

interface Filled extends PlannedApplication {
  readonly objects: readonly PlannedObject[];
}

/** What the page says that the plan does not. */
export interface Overview {
  readonly address?: string;
  readonly services?: readonly { readonly name: string; readonly where: string }[];
  /** The objects that the program and the settings add. */
  readonly added?: readonly Manifest[];
}

/** The page that GitHub shows for a synthesized folder: what is installed, for whom, on what, and in which order. */
export function pictureFiles(plan: Plan, overview: Overview = {}): Map<string, string> {
  const objects = Map.groupBy(plan.objects, ({ application }) => application);
  const layers = plan.applications.map((layer) => ({ ...layer, objects: objects.get(layer.name) ?? [] }));
  const release = plan.release ? `Kubeflow ${escapeMarkdown(plan.release.name)}: ` : '';
  const page = [
    `# ${escapeMarkdown(plan.root)}\n`,
    `${release}${counted(plan.objects.length, 'object')} in ${counted(argoApplications(plan).length, 'Application')}, installed from ` +
      'top to bottom. This folder is generated: change the program and run `npm run synth`.\n',
    ...(plan.fleet ? [fleetNote(plan.fleet)] : []),
    ...overviewSections(plan, overview),
    '## Order\n',
    codeBlock('mermaid', diagram(plan, layers)),
    'Inside an Application, each wave starts when the one before is healthy. ' +
      '`npx cdk8s-kubeflow explain OBJECT` tells why an object is in its wave.\n',
    ...layers
      .filter((layer) => layer.objects.length > 0)
      .flatMap((layer) => [`### ${escapeMarkdown(layer.name)} (${placeOf(layer)})\n`, waveTable(layer)]),
  ];
  return new Map([['README.md', page.join('\n')]]);
}

function overviewSections(plan: Plan, { address, services = [], added = [] }: Overview): string[] {
  const section = (title: string, header: string[], rows: readonly string[][]): string[] =>
    rows.length > 0 ? [`## ${title}\n`, markdownTable([header, ...rows.map((row) => row.map(escapeMarkdown))])] : [];
  const external = (plan.externalComponents ?? []).map(({ name }) => [name, 'already in the cluster']);
  const provided = plan.credentials.filter(({ generate }) => !generate);
  const noAddress = plan.release ? ['It has no address yet. Set `domain`, or use `kubectl port-forward`.\n'] : [];
  return [
    ...(address ? [`Its address is <${new URL(address).origin}>.\n`] : noAddress),
    ...section('Teams', ['Profile', 'Owner', 'Contributors'], teamRows(added)),
    ...section(
      'External services',
      ['Service', 'Where'],
      [...services.map(({ name, where }) => [name, where]), ...external],
    ),
    ...section(
      'Secrets to provide',
      ['Namespace', 'Secret', 'Keys', 'Where'],
      [
        ...provided.map(({ namespace, name, keys }) => [namespace, name, keys.join(', '), 'the cluster']),
        ...storedRows(added),
      ],
    ),
  ];
}

const ofKind = (manifests: readonly Manifest[], kind: string): Manifest[] =>
  manifests.filter((manifest) => groupKindOf(declaredId(manifest)) === kind);

/** The dashboard finds a profile's members by the same annotations. */
function teamRows(added: readonly Manifest[]): string[][] {
  const bindings = Map.groupBy(
    ofKind(added, 'RoleBinding.rbac.authorization.k8s.io'),
    ({ metadata }) => metadata.namespace,
  );
  return ofKind(added, 'Profile.kubeflow.org').map(({ metadata: { name }, spec }) => {
    const owner = textAt(spec, 'owner', 'name') ?? '';
    const contributors = (bindings.get(name) ?? []).flatMap(({ metadata }) => {
      const { user, role } = metadata.annotations ?? {};
      return user && role && user !== owner ? `${user} (${role})` : [];
    });
    return [name, owner, someOf(sortedUnique(contributors), MOST_NAMES)];
  });
}

function storedRows(added: readonly Manifest[]): string[][] {
  return ofKind(added, 'ExternalSecret.external-secrets.io').flatMap(({ metadata, spec }) => {
    const entries = Map.groupBy(listAt(spec, 'data'), (entry) => textAt(entry, 'remoteRef', 'key'));
    return [...entries].map(([entry, keys]) => [
      metadata.namespace ?? '',
      textAt(spec, 'target', 'name') ?? metadata.name,
      keys.map((key) => textAt(key, 'remoteRef', 'property') ?? textAt(key, 'secretKey')).join(', '),
      `${entry} in ${textAt(spec, 'secretStoreRef', 'name')}`,
    ]);
  });
}

function fleetNote({ clusters, selector }: PlannedFleet): string {
  const names = clusters.map(({ name, canary }) => escapeMarkdown(name) + (canary ? ' (canary)' : ''));
  const all = [someOf(names, MOST_NAMES), selector && 'those that match the selector'].filter(Boolean).join(', and ');
  return `Each cluster of the fleet gets this, apart from its own settings: ${all}.\n`;
}

const componentsOf = (objects: readonly PlannedObject[]): string[] =>
  sortedUnique(objects.map(({ component }) => component));

/** Mermaid reads `#35;` as the character with that code. */
const escapeMermaid = (text: string): string =>
  text.replace(/[^\p{L}\d .,-]/gu, (character) => `#${character.codePointAt(0)};`);

/** One box for each wave of Applications. More boxes would cross their arrows and shrink the text past reading. */
function diagram({ root, topology }: Plan, layers: readonly Filled[]): string[] {
  const waves = [...Map.groupBy(layers, ({ wave }) => wave).values()];
  return [
    '%%{init: {"flowchart": {"wrappingWidth": 640, "rankSpacing": 36}}}%%',
    'flowchart TD',
    `  root(["${topology === 'single-application' ? ROOT_FILE : escapeMermaid(root)}"])`,
    ...waves.flatMap((members, index) => [
      `  step${index}["${members.map(label).join('<br>')}"]`,
      `  ${index === 0 ? 'root' : `step${index - 1}`} -->|"${placeOf(members[0]!)}"| step${index}`,
    ]),
  ];
}

function placeOf({ external, wave }: PlannedApplication): string {
  return external ? `outside Argo CD, by bootstrap or ${CRD_SCRIPT}` : `wave ${wave}`;
}

function label({ name, objects }: Filled): string {
  const title = `<b>${escapeMermaid(name)}</b>`;
  if (objects.length === 0) return `${title} <i>from its own source</i>`;
  const components = someOf(componentsOf(objects).map(escapeMermaid), MOST_NAMES).split(/(?<=,) /);
  const lines = Map.groupBy(components.entries(), ([index]) => Math.floor(index / NAMES_PER_LINE));
  const waves = new Set(objects.map(({ wave }) => wave)).size;
  return [
    title,
    `<i>${counted(objects.length, 'object')} in ${counted(waves, 'wave')}</i>`,
    ...[...lines.values()].map((line) => line.map(([, component]) => component).join(' ')),
  ].join('<br>');
}

function waveTable({ objects }: Filled): string {
  const phaseOf = ({ hook }: PlannedObject): number => ['PreSync', undefined, 'PostSync'].indexOf(hook);
  const inOrder = objects.toSorted((a, b) => phaseOf(a) - phaseOf(b) || a.wave - b.wave);
  const rows = [...Map.groupBy(inOrder, ({ hook, wave }) => (hook ? `${hook} ${wave}` : `${wave}`))].map(
    ([wave, members]) => {
      const kinds = [...Map.groupBy(members, ({ key }) => parseKey(key).kind)]
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([kind]) => kind);
      const cells = [someOf(kinds, MOST_KINDS_IN_A_ROW), componentsOf(members).join(', ')];
      return [wave, members.length, ...cells.map(escapeMarkdown)];
    },
  );
  return markdownTable([['Wave', 'Objects', 'Kinds', 'Components'], ...rows]);
}
