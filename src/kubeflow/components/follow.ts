import { componentServedBy } from '../../upstream/components';
import { remove } from '../../upstream/edits';
import type { Release } from '../../upstream/release';
import type { Change } from '../setting';
import { dashboardLinks } from './dashboard-links';
import { istioChoice } from './istio';
import type { ComponentsProps } from './props';

/** Makes the enabled components agree with the choice of components. */
export function* componentChanges(release: Release, { istio }: ComponentsProps): Iterable<Change> {
  for (const object of release.objects) {
    const served = componentServedBy(release.table, object.component.name, object.facts);
    if (served && release.selection.off.has(served)) yield remove(object);
  }
  yield* istioChoice(release, istio);
  yield* dashboardLinks(release);
}
