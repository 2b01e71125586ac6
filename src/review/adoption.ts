import { holdsData } from '../argocd/annotations';
import type { Plan, PlannedObject } from '../dist/plan';
import { plannedSecrets } from '../dist/secrets';
import { groupKindOf, keyOf, type ObjectId, parseKey, withoutHashSuffix } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import { componentServedBy, componentsOf, tableOf } from '../upstream/components';
import { loadCatalog } from '../upstream/load-catalog';
import { isPublicCredential } from '../upstream/public-credentials';
import { secretData } from './diff/objects';

/** What a plan makes of the objects of upstream's own install. `diff` shows it, and `bootstrap` brings it about. */
export class Adoption {
  private readonly planned: ReadonlyMap<string, PlannedObject>;
  private readonly secrets: ReadonlySet<string>;
  /** The objects that the plan's components do without, by key, each with the Application that may delete it. */
  readonly dropped = new Map<string, string>();
  /** The objects of the components that the plan lacks, by key, each with its component. */
  private readonly leftOut = new Map<string, string>();

  constructor(plan: Plan) {
    this.planned = new Map(plan.objects.map((object) => [object.key, object]));
    this.secrets = new Set(plannedSecrets(plan).map(({ key }) => key));
    const catalog = loadCatalog(plan.release!.table);
    const shipped = plan.objects.filter(({ addedBy }) => !addedBy);
    const installed = new Set(shipped.map(({ component }) => component));
    for (const { name, objects } of componentsOf(catalog)) {
      for (const object of objects.filter((each) => !this.planned.has(keyOf(each)))) {
        // A component that the program leaves out goes on running, and needs its policies.
        const served = componentServedBy(tableOf(catalog), name, object) ?? name;
        const absent = [served, name].find((each) => !installed.has(each));
        if (absent) this.leftOut.set(keyOf(object), absent);
        if (absent || holdsData(object)) continue;
        const peers = shipped.filter(({ key }) => isInSameScope(parseKey(key), object));
        const heir = peers.find(({ component }) => component === name) ?? peers[0];
        if (heir) this.dropped.set(keyOf(object), heir.application);
      }
    }
  }

  /** It stays, and the new install uses it. */
  uses(id: ObjectId): boolean {
    return this.planned.has(keyOf(id)) || this.secrets.has(keyOf(id));
  }

  /** The component that the object belongs to, if the plan lacks that. */
  absentComponentOf(id: ObjectId): string | undefined {
    return this.leftOut.get(keyOf({ ...id, name: withoutHashSuffix(id) }));
  }

  /** The Application that prunes the object, or keeps it if it has the hash suffix that is wanted. */
  heirOf(id: ObjectId, manifest: Manifest): string | undefined {
    if (this.uses(id)) return undefined;
    const name = withoutHashSuffix(id);
    if (id.kind === 'Secret' && name === id.name && !holdsPublicValue(manifest)) return undefined;
    const key = keyOf({ ...id, name });
    return this.planned.get(key)?.application ?? this.dropped.get(key);
  }
}

/** A project that permits one permits the other. */
const isInSameScope = (a: ObjectId, b: ObjectId): boolean =>
  a.namespace === b.namespace && (a.namespace !== undefined || groupKindOf(a) === groupKindOf(b));

/** Any other Secret may be the only key to a volume that stays. */
function holdsPublicValue(secret: Manifest): boolean {
  return Object.entries(secretData(secret)).some(([key, value]) =>
    isPublicCredential(secret.metadata.name, key, Buffer.from(String(value), 'base64').toString()),
  );
}
