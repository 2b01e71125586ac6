// Before the first sync: install the External Secrets Operator, and fill Vault as docs/settings/secrets.md describes.

import { ApiObject } from 'cdk8s';
import { Component, fromEnvironment, GitOpsApp, Kubeflow } from 'cdk8s-kubeflow';

const s3Key = (name: string) => ({
  accessKeyId: { name, key: 'access-key-id' },
  secretAccessKey: { name, key: 'secret-access-key' },
});

const app = new GitOpsApp();

const kubeflow = new Kubeflow(app, 'kubeflow', {
  ...fromEnvironment({ delivery: 'rendered' }),
  waves: 'compact',
  domain: { host: 'kubeflow.example.com', tls: { issuer: { name: 'letsencrypt' } } },
  login: {
    connectors: [
      {
        type: 'oidc',
        issuer: 'https://sso.example.com',
        clientId: 'kubeflow',
        clientSecret: { name: 'sso', key: 'client-secret' },
      },
    ],
  },
  secrets: { mode: 'external-secrets', store: 'vault' },
  mysql: {
    pipelines: { host: 'db.example.com', user: 'pipelines', password: { name: 'database', key: 'pipelines' } },
    katib: { host: 'db.example.com', user: 'katib', password: { name: 'database', key: 'katib' } },
  },
  s3: {
    endpoint: 'https://s3.eu-west-1.amazonaws.com',
    region: 'eu-west-1',
    bucket: 'example-kubeflow',
    credentials: s3Key('s3-pipelines'),
    profileCredentials: {
      byProfile: { 'team-a': s3Key('s3-team-a'), 'team-b': s3Key('s3-team-b') },
      shared: s3Key('s3-other-profiles'),
    },
  },
  scheduling: {
    components: {
      dex: { replicas: 2 },
      dashboard: { replicas: 2 },
      pipelines: { workloads: { 'ml-pipeline': { replicas: 2 }, 'ml-pipeline-ui': { replicas: 2 } } },
    },
  },
  profiles: [
    {
      name: 'team-a',
      owner: 'lead-a@example.com',
      contributors: [
        { user: 'engineer@example.com', role: 'edit' },
        { user: 'auditor@example.com', role: 'view' },
      ],
      quota: { cpu: 64, memory: '256Gi', gpus: { 'nvidia.com/gpu': 4 } },
      podDefaults: [{ name: 'pipelines', description: 'Use Pipelines from this notebook', pipelinesToken: true }],
    },
    { name: 'team-b', owner: 'lead-b@example.com' },
  ],
});

// The store and the issuer that the props name. Leave out one that the cluster already has.
const providers = new Component(kubeflow.layers.infrastructure, 'providers');

new ApiObject(providers, 'vault', {
  apiVersion: 'external-secrets.io/v1',
  kind: 'ClusterSecretStore',
  metadata: { name: 'vault' },
  spec: {
    // Without this, any namespace that may create an ExternalSecret could read Kubeflow's credentials.
    conditions: [{ namespaces: ['auth', 'kubeflow', 'oauth2-proxy'] }],
    provider: {
      vault: {
        server: 'https://vault.example.com',
        path: 'secret',
        version: 'v2',
        auth: { kubernetes: { mountPath: 'kubernetes', role: 'kubeflow' } },
      },
    },
  },
});

new ApiObject(providers, 'letsencrypt', {
  apiVersion: 'cert-manager.io/v1',
  kind: 'ClusterIssuer',
  metadata: { name: 'letsencrypt' },
  spec: {
    acme: {
      server: 'https://acme-v02.api.letsencrypt.org/directory',
      privateKeySecretRef: { name: 'letsencrypt-account' },
      solvers: [{ dns01: { route53: { region: 'eu-west-1' } } }],
    },
  },
});

app.synth();
