const project = (name, options) => ({
  displayName: name,
  testMatch: [`<rootDir>/test/${name}/**/*.test.ts`],
  transform: { '\\.ts$': ['ts-jest', { diagnostics: false }] },
  moduleNameMapper: { '^cdk8s-kubeflow$': '<rootDir>/src/index.ts' },
  modulePathIgnorePatterns: ['<rootDir>/lib/'],
  setupFiles: ['<rootDir>/test/setup.ts'],
  ...options,
});

// The long lab scenarios run with KUBEFLOW_LONG_TESTS=true.
const cluster = project('cluster', {
  testPathIgnorePatterns: process.env.KUBEFLOW_LONG_TESTS ? [] : ['/cluster/long/'],
});

module.exports = {
  projects: [project('unit'), project('upstream'), cluster],
  testTimeout: 180_000,
  maxConcurrency: 12,
};
