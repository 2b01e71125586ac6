import { groupKindOf, keyOf, type ObjectId } from '../kubernetes/identity';
import { isBuiltInGroup } from '../ordering/floors';
import { digest } from '../util/text';

const LONGEST_STEM = 120;

/** A name that no other object has, on any file system. */
export function fileNameOf(id: ObjectId): string {
  const kind = (isBuiltInGroup(id.group) ? id.kind : groupKindOf(id)).toLowerCase();
  const parts = id.namespace ? [kind, id.namespace, id.name] : [kind, id.name];
  const safe = parts
    .map((part) => part.toLowerCase().replace(/[^a-z\d.-]/g, '-'))
    .join('_')
    .slice(0, LONGEST_STEM);
  return safe === parts.join('_') ? `${safe}.yaml` : `${safe}_${digest(keyOf(id), 8)}.yaml`;
}
