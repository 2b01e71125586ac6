import { isDeepStrictEqual } from 'node:util';
import { type Manifest, valueAt } from '../../kubernetes/manifest';
import { UserError } from '../../util/errors';
import { endSync } from '../end-sync';
import { pollUntil } from '../status/follow';
import type { Target } from '../target';
import { type RootObject, sourcesOf } from './root';
import type { Step } from './step';

/** A sync keeps its source through every retry. One that is stuck at a tag would never take up the next tag. */
export function formerSyncSteps({ hub }: Target, objects: readonly RootObject[], timeoutMs: number): Step[] {
  return objects.flatMap(({ resource, wanted, live }) => {
    const { name, namespace } = wanted.metadata;
    const syncsFormerSource = (application: Manifest | undefined): boolean => {
      const sources = sourcesOf(valueAt(application, 'operation', 'sync'));
      return sources.length > 0 && !isDeepStrictEqual(sources, sourcesOf(wanted.spec));
    };
    if (!valueAt(wanted, 'spec', 'syncPolicy', 'automated') || !syncsFormerSource(live)) return [];
    const apply = async (): Promise<void> => {
      const hasEnded = await pollUntil(Date.now() + timeoutMs, async () => {
        const [now] = await hub.get(resource, [name], namespace);
        if (!syncsFormerSource(now)) return true;
        await endSync(hub, now!);
        return false;
      });
      if (!hasEnded) throw new UserError(`The sync of ${name} has not ended. Check that Argo CD's controller runs.`);
    };
    return { description: `end the sync of ${name} from its former source`, apply };
  });
}
