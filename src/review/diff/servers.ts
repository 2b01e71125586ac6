import { parseKey } from '../../kubernetes/identity';
import { recordAt } from '../../kubernetes/manifest';
import { hasLabels } from '../../kubernetes/selectors';
import { SELECTING_WORKLOADS } from '../../kubernetes/workloads';
import type { InputObject } from '../input';
import type { Side } from './model';

/** The Service with that key, then the workloads behind it. */
export function serversOf(key: string, side: Side): InputObject[] {
  const service = side.all('Service', parseKey(key).name).find((each) => each.key === key);
  const selector = recordAt(service?.manifest, 'spec', 'selector');
  if (!service || !selector) return service ? [service] : [];
  const workloads = SELECTING_WORKLOADS.flatMap((kind) => side.all(kind)).filter(
    ({ id, manifest }) =>
      id.namespace === service.id.namespace &&
      hasLabels(recordAt(manifest, 'spec', 'template', 'metadata', 'labels'), selector),
  );
  return [service, ...workloads];
}
