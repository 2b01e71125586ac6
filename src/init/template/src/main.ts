import { fromEnvironment, GitOpsApp, Kubeflow } from 'cdk8s-kubeflow';

const administrator = 'admin@example.com';

const app = new GitOpsApp();

export const kubeflow = new Kubeflow(app, 'kubeflow', {
  ...fromEnvironment(),
  waves: 'compact',
  login: { users: [{ email: administrator }] },
  profiles: [{ name: 'admin', owner: administrator }],
});

// A test imports this file, and writes nothing.
if (require.main === module) app.synth();
