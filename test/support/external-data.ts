import type { KubeflowProps } from '../../src';

export const s3Key = (name: string) => ({ accessKeyId: { name, key: 'id' }, secretAccessKey: { name, key: 'key' } });

export const EXTERNAL_MYSQL = {
  pipelines: { host: 'db.example.com', port: 3307, user: 'kfp', password: { name: 'db', key: 'pipelines' } },
  katib: { host: 'tuning.example.com', user: 'tuner', password: { name: 'db', key: 'katib' }, database: 'trials' },
} satisfies KubeflowProps['mysql'];

export const EXTERNAL_S3 = {
  endpoint: 'https://s3.eu-west-1.amazonaws.com',
  region: 'eu-west-1',
  bucket: 'artifacts',
  credentials: s3Key('s3-server'),
  profileCredentials: { byProfile: { 'team-a': s3Key('s3-team-a') }, shared: s3Key('s3-shared') },
} satisfies KubeflowProps['s3'];

export const awsRole = (name: string) => `arn:aws:iam::111122223333:role/${name}`;
export const googleAccount = (name: string) => `${name}@project.iam.gserviceaccount.com`;
export const AZURE_CLIENT = '11111111-2222-3333-4444-555555555555';

export const S3_BY_ROLE = { region: 'eu-west-1', bucket: 'artifacts', role: awsRole('servers') };

const tls = { ca: { name: 'db', key: 'authority' } };

export const MYSQL_OVER_TLS = {
  pipelines: { ...EXTERNAL_MYSQL.pipelines, tls },
  katib: { ...EXTERNAL_MYSQL.katib, tls },
  modelRegistry: { host: 'db.example.com', user: 'registry', password: { name: 'db', key: 'registry' }, tls },
} satisfies KubeflowProps['mysql'];
