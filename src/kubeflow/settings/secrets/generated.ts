import type { Credential, ValueRecipe } from '../../../kubernetes/credentials';
import { makeKey, parseKey } from '../../../kubernetes/identity';
import type { Model, ModelObject } from '../../../plan/model';
import { patch, requireKeys, setEnv } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { RoleName } from '../../../upstream/releases/names';
import { nonEmpty } from '../../../util/collections';
import type { Change } from '../../setting';

const CLIENT_ID: ValueRecipe = { literal: 'kubeflow-oidc-authservice' };
const CLIENT_SECRET: ValueRecipe = { random: 'oidc-client-secret' };
const ROOT: ValueRecipe = { literal: 'root' };

/** The keys of upstream's Secrets that are not simply a random value of their own. */
const RECIPES: readonly (readonly [RoleName, Readonly<Record<string, ValueRecipe>>])[] = [
  ['dex.client', { OIDC_CLIENT_ID: CLIENT_ID, OIDC_CLIENT_SECRET: CLIENT_SECRET }],
  ['oauth2-proxy.client', { 'client-id': CLIENT_ID, 'client-secret': CLIENT_SECRET }],
  ['pipelines.databaseLogin', { username: ROOT }],
  ['model-registry.databaseLogin', { MYSQL_USER_NAME: ROOT }],
  ['model-catalog.databaseLogin', { POSTGRES_USER: { literal: 'postgres' } }],
];

/** Whatever upstream puts in a Secret is public. Each such Secret leaves the manifests, and `bootstrap` generates it. */
export function* generatedSecrets(release: Release): Iterable<Change> {
  yield* databasePasswords(release);
  const recipes = new Map(
    RECIPES.flatMap(([role, own]) => release.installed(role).map((secret) => [secret, own] as const)),
  );
  for (const secret of release.objects) {
    const { kind, namespace, name, keys } = secret.facts;
    if (kind !== 'Secret' || !keys) continue;
    const own = recipes.get(secret) ?? {};
    requireKeys(secret, Object.keys(own));
    const generate = {
      ...Object.fromEntries(keys.map((key) => [key, { random: `${namespace}/${name}/${key}` }])),
      ...own,
    };
    yield { type: 'credential', credential: { namespace: namespace!, name, keys, generate }, replaces: secret };
  }
}

function* databasePasswords(release: Release): Iterable<Change> {
  // Upstream's MySQL never reads the Secret that its clients log in with.
  for (const server of release.installed('pipelines.database')) {
    const login = release.role('pipelines.databaseLogin');
    requireKeys(login, ['password']);
    yield setEnv(server, {
      MYSQL_ALLOW_EMPTY_PASSWORD: null,
      MYSQL_ROOT_PASSWORD: { name: login.facts.name, key: 'password' },
    });
  }
  for (const server of release.installed('katib.database')) yield setEnv(server, { MYSQL_ALLOW_EMPTY_PASSWORD: null });
  for (const settings of release.installed('model-registry.databaseSettings'))
    yield patch(settings, { data: { MYSQL_ALLOW_EMPTY_PASSWORD: null } });
}

/** Upstream's objects that read or mount a Secret. */
export function readersOf({ objects }: Model, { namespace, name }: Credential): ModelObject[] {
  const key = makeKey('Secret', namespace, name);
  return objects.filter(({ upstream, facts }) => upstream && facts.references?.some(({ to }) => to === key));
}

/** A server sets its volume up with the first value that it reads. */
export function withVolumesOfCredentials(model: Model, release: Release): Model {
  const credentials = model.credentials.map((each) => {
    const { credential, by } = each;
    if (by !== 'upstream') return each;
    const used = readersOf(model, credential).flatMap(({ facts }) => facts.references!.map(({ to }) => parseKey(to)));
    const volumes = nonEmpty(used.filter(({ kind }) => kind === 'PersistentVolumeClaim').map(({ name }) => name));
    // SeaweedFS adds its key at each start, so a used volume takes a new one.
    const claims = credential.name === release.known('pipelines.storeLogin')?.facts.name ? undefined : volumes;
    return { ...each, credential: { ...credential, immutable: volumes && (true as const), claims } };
  });
  return { ...model, credentials };
}
