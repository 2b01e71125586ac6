// Create the service accounts, the bucket and the Gateway first: docs/clouds/gke.md.

import { ApiObject } from 'cdk8s';
import { fromEnvironment, GitOpsApp, Kubeflow, type ProfileProps } from 'cdk8s-kubeflow';

const account = (name: string): string => `kubeflow-${name}@example-project.iam.gserviceaccount.com`;

const team = (name: string, owner: string): ProfileProps => ({
  name,
  owner,
  identity: { google: account(name) },
  quota: { cpu: 64, memory: '256Gi' },
  podDefaults: [{ name: 'pipelines', description: 'Use Pipelines from this notebook', pipelinesToken: true }],
});

const app = new GitOpsApp();

const kubeflow = new Kubeflow(app, 'kubeflow', {
  ...fromEnvironment({ delivery: 'rendered' }),
  waves: 'compact',
  components: { istio: 'gke' },
  domain: { host: 'kubeflow.example.com', tls: 'external', gateway: { namespace: 'gateways', name: 'external' } },
  login: {
    connectors: [
      {
        type: 'google',
        hostedDomains: ['example.com'],
        clientId: '0123456789-example.apps.googleusercontent.com',
        clientSecret: { name: 'google', key: 'client-secret' },
      },
    ],
  },
  gcs: { bucket: 'example-kubeflow', serviceAccount: account('pipelines') },
  profiles: [team('team-a', 'lead-a@example.com'), team('team-b', 'lead-b@example.com')],
});

// By default Google's load balancer asks for /, which needs a login, and cuts every request off after 30 seconds.
const policy = (kind: string, settings: object): ApiObject =>
  new ApiObject(kubeflow.layers.extensions, kind, {
    apiVersion: 'networking.gke.io/v1',
    kind,
    metadata: { name: 'kubeflow-gateway', namespace: 'istio-system' },
    spec: { default: settings, targetRef: { group: '', kind: 'Service', name: 'istio-ingressgateway' } },
  });
policy('HealthCheckPolicy', {
  config: {
    type: 'HTTP',
    httpHealthCheck: { portSpecification: 'USE_FIXED_PORT', port: 15021, requestPath: '/healthz/ready' },
  },
});
policy('GCPBackendPolicy', { timeoutSec: 3600 });

app.synth();
