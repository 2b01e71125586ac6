// The benchmark's own inputs: `installation.ts KIND [COUNT]`.

import { ApiObject } from 'cdk8s';
import { Component, Fleet, fromEnvironment, GitOpsApp, Kubeflow, type KubeflowProps } from 'cdk8s-kubeflow';

const [kind, count = '0'] = process.argv.slice(2);
const names = Array.from({ length: Number(count) }, (_, index) => `item-${index}`);
const props: KubeflowProps = { ...fromEnvironment(), login: { users: [{ email: 'admin@example.com' }] } };
const app = new GitOpsApp();

if (kind === 'profiles') {
  const profiles = names.map((name) => ({
    name,
    owner: `${name}@example.com`,
    contributors: [{ user: 'auditor@example.com', role: 'view' as const }],
  }));
  new Kubeflow(app, 'kubeflow', { ...props, profiles });
} else if (kind === 'objects') {
  const component = new Component(new Kubeflow(app, 'kubeflow', props).layers.extensions, 'added');
  for (const name of names) {
    const metadata = { name, namespace: 'kubeflow' };
    new ApiObject(component, name, { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { name, count } });
  }
} else if (kind === 'clusters') {
  new Fleet(app, 'fleet', { kubeflow: props, clusters: names.map((name) => ({ name })) });
} else if (kind === 'different') {
  const clusters = names.map((name) => ({ name, settings: { storage: { className: `class-${name}` } } }));
  new Fleet(app, 'fleet', { kubeflow: { ...props, delivery: 'rendered' }, clusters });
} else {
  // A change that no cache has seen, to the component that takes longest to build.
  new Kubeflow(app, 'kubeflow', props).object('Deployment', 'ml-pipeline').annotate({ changed: String(Date.now()) });
}

app.synth();
