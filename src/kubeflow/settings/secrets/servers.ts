import { type CredentialServer, secretsRead } from '../../../kubernetes/credentials';
import type { Model } from '../../../plan/model';
import { mainContainer } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import type { RoleName } from '../../../upstream/releases/names';

const LOGINS: readonly (readonly [RoleName, Omit<CredentialServer, 'workload' | 'container'>])[] = [
  ['pipelines.databaseLogin', { engine: 'mysql', userKey: 'username', passwordKey: 'password' }],
  ['pipelines.storeLogin', { engine: 'seaweedfs', userKey: 'accesskey', passwordKey: 'secretkey' }],
  ['katib.databaseLogin', { engine: 'mysql', passwordKey: 'MYSQL_ROOT_PASSWORD' }],
  ['model-registry.databaseLogin', { engine: 'mysql', userKey: 'MYSQL_USER_NAME', passwordKey: 'MYSQL_ROOT_PASSWORD' }],
  ['model-catalog.databaseLogin', { engine: 'postgres', userKey: 'POSTGRES_USER', passwordKey: 'POSTGRES_PASSWORD' }],
];

/** By the key of each login's Secret, its server: the one of its readers that upstream ships with a volume. */
export function bundledServers({ objects }: Model, release: Release): Map<string, CredentialServer> {
  const withVolume = release.objects.filter(({ facts }) =>
    facts.references?.some(({ to }) => to.startsWith('PersistentVolumeClaim/')),
  );
  const reads = (workload: string, secret: string): boolean =>
    objects.some(({ key, facts }) => key === workload && secretsRead(facts.references).includes(secret));
  return new Map(
    LOGINS.flatMap(([role, login]) =>
      release.installed(role).flatMap(({ key: secret }) => {
        const server = withVolume.find(({ key }) => reads(key, secret));
        return server ? [[secret, { ...login, workload: server.key, container: mainContainer(server).name }]] : [];
      }),
    ),
  );
}
