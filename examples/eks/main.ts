// Create the roles, the bucket, the database and the add-ons first: docs/clouds/eks.md.

import { fromEnvironment, GitOpsApp, Kubeflow, type MysqlServerProps, type ProfileProps } from 'cdk8s-kubeflow';

const role = (name: string): string => `arn:aws:iam::111122223333:role/kubeflow-${name}`;

const database = (user: string): MysqlServerProps => ({
  host: 'kubeflow.abcdefghijkl.eu-west-1.rds.amazonaws.com',
  user,
  password: { name: 'database', key: user },
  tls: { ca: { name: 'database', key: 'ca' } },
});

const gpuTeam = (name: string, owner: string, gpus: number): ProfileProps => ({
  name,
  owner,
  identity: { aws: role(name) },
  labels: { 'example.com/cost-center': name },
  quota: { cpu: 64, memory: '256Gi', gpus: { 'nvidia.com/gpu': gpus } },
  podDefaults: [
    { name: 'gpu', description: 'Run on GPU nodes', tolerations: [{ key: 'nvidia.com/gpu', operator: 'Exists' }] },
    { name: 'pipelines', description: 'Use Pipelines from this notebook', pipelinesToken: true },
  ],
});

const app = new GitOpsApp();

new Kubeflow(app, 'kubeflow', {
  ...fromEnvironment({ delivery: 'rendered' }),
  waves: 'compact',
  domain: {
    host: 'kubeflow.example.com',
    // The load balancer finds the host's certificate in AWS Certificate Manager.
    tls: 'external',
    ingress: {
      className: 'alb',
      annotations: {
        'alb.ingress.kubernetes.io/scheme': 'internet-facing',
        'alb.ingress.kubernetes.io/target-type': 'ip',
        'alb.ingress.kubernetes.io/listen-ports': '[{"HTTP": 80}, {"HTTPS": 443}]',
        'alb.ingress.kubernetes.io/ssl-redirect': '443',
        'alb.ingress.kubernetes.io/healthcheck-port': '15021',
        'alb.ingress.kubernetes.io/healthcheck-path': '/healthz/ready',
      },
    },
  },
  login: {
    connectors: [
      {
        type: 'oidc',
        issuer: 'https://sso.example.com',
        clientId: 'kubeflow',
        clientSecret: { name: 'sso', key: 'client-secret' },
        scopes: ['groups'],
        groups: ['machine-learning'],
      },
    ],
  },
  secrets: { mode: 'external-secrets', store: 'secrets-manager' },
  mysql: { pipelines: database('pipelines'), katib: database('katib') },
  s3: { region: 'eu-west-1', bucket: 'example-kubeflow', role: role('pipelines') },
  monitoring: { namespace: 'monitoring', labels: { release: 'kube-prometheus-stack' } },
  profiles: [gpuTeam('team-a', 'lead-a@example.com', 8), gpuTeam('team-b', 'lead-b@example.com', 2)],
});

app.synth();
