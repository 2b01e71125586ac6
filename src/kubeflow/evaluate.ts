import type { z } from 'zod';
import type { Catalog } from '../upstream/catalog';
import { loadCatalog } from '../upstream/load-catalog';
import { Release } from '../upstream/release';
import { RELEASES } from '../upstream/releases';
import { locate } from '../upstream/source';
import { didYouMean, UserError } from '../util/errors';
import type { Asked } from './base-model';
import { componentChanges } from './components/follow';
import { selectComponents } from './components/select';
import type { KubeflowSettings } from './props';
import type { Change, Need, Setting } from './setting';
import { SETTINGS } from './settings';
import { disagreements, withImplied } from './settings/agreement';
import { addressOf } from './settings/domain/props';
import { withCanonicalQuantities } from './spelling-pass';
import { withReachableWebhooks } from './webhook-pass';

type AnySetting = Setting<unknown, z.ZodType<object>>;

const ALWAYS: readonly Change[] = [
  { type: 'pass', name: 'webhooks', run: withReachableWebhooks },
  { type: 'pass', name: 'spelling', run: withCanonicalQuantities },
];

/** Chooses the components, and asks each setting for its changes. Everything that does not fit is reported at once. */
export function evaluate(id: string, settings: KubeflowSettings): { release: Release; changes: Asked[] } {
  const completed = withImplied(settings);
  const given = (Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]).flatMap((name) => {
    const props: object | undefined = completed[name];
    return props ? { name, props, setting: SETTINGS[name] as AnySetting } : [];
  });
  const needs = given.flatMap(({ setting, props }) => setting.needs?.(props) ?? []);
  const catalog = loadCatalog(settings.release);
  // A mirror that cannot be read is the caller's mistake, so it shows at the call.
  for (const { name } of catalog.builds) locate(catalog.release, name, settings);
  const { selection, conflicts } = selectComponents(catalog, settings.components, needs);
  const release = new Release(catalog, selection, settings.roles);
  const address = settings.domain && addressOf(settings.domain);

  const problems = [
    ...conflicts,
    ...unusedMirrors(settings, catalog),
    ...needs.flatMap((need) => unmet(need, release) ?? []),
    ...given.flatMap(({ setting, props }) => setting.problems?.(props, release, address) ?? []),
    ...disagreements(settings, release),
  ];
  if (problems.length > 0) throw new UserError([`The props of ${id} do not fit together:`, ...problems].join('\n  '));

  const changes = given.flatMap(({ name, setting, props }) =>
    [...setting.changes(props, release, address)].map((change) => ({ origin: name, ...change })),
  );
  return {
    release,
    changes: [
      ...[...componentChanges(release, settings.components), ...ALWAYS].map((change) => ({
        origin: 'components',
        ...change,
      })),
      ...changes,
    ],
  };
}

/** That of another built-in release's repository is no mistake, so that one program can serve several. */
function unusedMirrors({ componentUpstreams = {} }: KubeflowSettings, { release }: Catalog): string[] {
  const entries = RELEASES.flatMap(({ components }) => Object.entries(components));
  const known = [
    ...Object.keys(release.repositories ?? {}),
    ...entries.flatMap(([name, { repository }]) => (repository ? name : [])),
  ];
  return Object.keys(componentUpstreams)
    .filter((name) => !known.includes(name))
    .map(
      (name) =>
        `componentUpstreams.${name} (or KUBEFLOW_UPSTREAM_${name.toUpperCase().replaceAll('-', '_')}): no component of that name has a repository of its own to mirror.` +
        `${didYouMean(name, known)} To take a component from another repository, use "cdk8s-kubeflow catalog --source".`,
    );
}

function unmet({ prop, component, ifOff }: Need, release: Release): string | undefined {
  if (!release.selection.chosen.some(({ name }) => name === component))
    return `${prop}: it needs the component ${component}, which Kubeflow ${release.name} lacks. Remove this.`;
  if (ifOff !== 'refuse' || release.has(component) || release.isExternal(component)) return undefined;
  return `${prop}: it needs the component ${component}. Turn that on, or remove this.`;
}
