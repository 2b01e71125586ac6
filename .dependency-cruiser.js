// Lowest first. A folder imports only from those before it.
const FOLDERS = [
  'util',
  'kubernetes',
  'ordering',
  'argocd',
  'upstream',
  'dist',
  'rules',
  'plan',
  'constructs',
  'platform',
  'kubeflow',
  'fleet',
  'review',
  'cluster',
  'init',
  'cli',
  'tools',
];

module.exports = {
  forbidden: [
    { name: 'no-circle', severity: 'error', from: {}, to: { circular: true } },
    { name: 'unlisted-folder', severity: 'error', from: {}, to: { path: `^src/(?!(${FOLDERS.join('|')})/).+/` } },
    ...FOLDERS.map((folder, index) => ({
      name: `${folder}-imports-downwards`,
      severity: 'error',
      from: { path: `^src/${folder}/` },
      to: { path: `^src/(?!(${FOLDERS.slice(0, index + 1).join('|')})/)` },
    })),
  ],
  options: { includeOnly: '^src/', exclude: '^src/init/template/', tsPreCompilationDeps: true },
};
