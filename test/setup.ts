// A developer's own settings must not reach the programs under test.
for (const name of Object.keys(process.env)) {
  if (/^(KUBEFLOW_(REPO_URL|UPSTREAM\w*|RELEASE|DELIVERY)|CDK8S_OUTDIR)$/.test(name)) delete process.env[name];
}
process.env.CDK8S_CHECK_UPGRADE = 'false';
