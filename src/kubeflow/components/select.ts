import type { Catalog } from '../../upstream/catalog';
import { componentsOf, tableOf } from '../../upstream/components';
import type { UpstreamComponent } from '../../upstream/shipped';
import type { Selection } from '../../upstream/release';
import { ISTIO_NAMESPACE } from '../../upstream/releases/names';
import { didYouMean, UserError } from '../../util/errors';
import type { Need } from '../setting';
import { upstreamIstio } from './istio';
import type { ComponentsProps } from './props';
import { requirementsOf } from './requirements';

/** On, off, `external`, or the name of a variant. */
type Choice = boolean | string;

const CONFLICT_FIX =
  'Leave those components on, or also turn off what needs them. "only" installs a few with just what they need.';

/** `conflicts` names the components that are off but needed, and the fix. With any, the selection cannot be installed. */
export function selectComponents(
  catalog: Catalog,
  { only, fork, ...switches }: ComponentsProps,
  needs: readonly Need[] = [],
): { selection: Selection; conflicts: string[] } {
  const wanted = new Map<string, string>(
    needs.filter(({ ifOff }) => ifOff === 'turn-on').map(({ component, prop }) => [component, prop]),
  );
  const built = { ...switches, istio: upstreamIstio(switches.istio) };
  const choices = new Map<string, Choice>(only?.map((name) => [name, true]));
  for (const [name, choice] of [...Object.entries(built), ...Object.entries(fork ?? {})]) {
    if (choice !== undefined) choices.set(name, choice);
  }
  const chosen = chooseVariants(catalog, choices, Object.keys(fork ?? {}));
  const requirements = requirementsOf(tableOf(catalog), chosen);

  const isOn = ({ name, optional }: UpstreamComponent): boolean =>
    Boolean(choices.get(name) ?? (wanted.has(name) || (!only && !optional)));
  const on = new Set(chosen.filter(isOn).map(({ name }) => name));
  const conflicts = [...wanted]
    .filter(([name]) => choices.get(name) === false)
    .map(([name, prop]) => `components.${name}: the prop "${prop}" needs it`);
  for (const name of on) {
    if (choices.get(name) === 'external') continue;
    for (const [needed, reason] of requirements.get(name) ?? []) {
      if (choices.get(needed) === false) conflicts.push(`components.${needed}: ${name} needs it, as ${reason}`);
      else on.add(needed);
    }
    // Nothing needs the dashboard, but it is the page that the gateway opens on.
    if (name === 'kubeflow-gateway' && choices.get('dashboard') !== false) on.add('dashboard');
  }

  const isExternal = ({ name }: UpstreamComponent): boolean => choices.get(name) === 'external';
  const isOff = ({ name }: UpstreamComponent): boolean => !on.has(name) && (only !== undefined || choices.has(name));
  const selection = {
    chosen,
    enabled: chosen.filter((each) => on.has(each.name) && !isExternal(each)),
    external: chosen.filter(isExternal),
    off: new Set(chosen.filter(isOff).map(({ name }) => name)),
  };
  return { selection, conflicts: conflicts.length > 0 ? [...conflicts.sort(), CONFLICT_FIX] : [] };
}

/** Each component once: in the chosen variant, or else the plain one. */
function chooseVariants(
  catalog: Catalog,
  choices: ReadonlyMap<string, Choice>,
  forked: readonly string[],
): UpstreamComponent[] {
  const variantOf = (name: string): string | undefined => {
    const choice = choices.get(name === ISTIO_NAMESPACE ? 'istio' : name);
    return typeof choice === 'string' && choice !== 'external' ? choice : undefined;
  };
  const chosen = componentsOf(catalog).filter(({ name, variant }) => variant === variantOf(name));
  const names = chosen.map(({ name }) => name);
  // Turning off what a release lacks is harmless, unless the name is one that the schema could not check.
  const missing = [...choices]
    .filter(([name, choice]) => !names.includes(name) && (choice !== false || forked.includes(name)))
    .map(([name]) => (variantOf(name) ? `${name}: ${variantOf(name)}.` : `${name}.${didYouMean(name, names)}`));
  if (missing.length === 0) return chosen;
  const lines = missing.map((line) => `  ${line}\n`).join('');
  throw new UserError(
    `Kubeflow ${catalog.release.name} lacks some components:\n${lines}It has ${names.sort().join(', ')}.`,
  );
}
