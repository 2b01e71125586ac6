// Create the identities, the app registration and the certificate first: docs/clouds/aks.md.

import { fromEnvironment, GitOpsApp, Kubeflow, type ProfileProps } from 'cdk8s-kubeflow';

// Dex gives Microsoft's users by their principal name, in lower case.
const team = (name: string, owner: string, clientId: string): ProfileProps => ({
  name,
  owner,
  identity: { azure: clientId },
  quota: { cpu: 64, memory: '256Gi' },
  podDefaults: [{ name: 'pipelines', description: 'Use Pipelines from this notebook', pipelinesToken: true }],
});

const app = new GitOpsApp();

new Kubeflow(app, 'kubeflow', {
  ...fromEnvironment({ delivery: 'rendered' }),
  waves: 'compact',
  domain: {
    host: 'kubeflow.example.com',
    tls: { secretName: 'kubeflow-tls' },
    service: {
      annotations: {
        // An HTTP probe would be asked to log in.
        'service.beta.kubernetes.io/port_80_health-probe_protocol': 'tcp',
        'service.beta.kubernetes.io/port_443_health-probe_protocol': 'tcp',
      },
    },
  },
  login: {
    connectors: [
      {
        type: 'microsoft',
        tenant: 'example.onmicrosoft.com',
        groups: ['11111111-1111-1111-1111-111111111111'],
        clientId: '22222222-2222-2222-2222-222222222222',
        clientSecret: { name: 'microsoft', key: 'client-secret' },
      },
    ],
  },
  // Pipelines cannot use Azure Blob Storage, so its artifacts stay in the bundled store.
  storage: { pipelinesArtifacts: { size: '256Gi' } },
  profiles: [
    team('team-a', 'lead-a@example.com', '33333333-3333-3333-3333-333333333333'),
    team('team-b', 'lead-b@example.com', '44444444-4444-4444-4444-444444444444'),
  ],
});

app.synth();
