import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ApiObject } from 'cdk8s';
import type { Kubeflow, KubeflowProps } from '../../src';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { writeFiles } from '../../src/util/write-files';
import { scratchDir } from '../support/process';
import { createKubeflow, find, REPO_URL } from '../support/synth';
import { toolsEnv } from '../support/tools';

const profiles = [{ name: 'team', owner: 'admin@example.com' }];

/** What the root applies at the commit `abc`, built as Argo CD builds it. */
function childrenAt(props: Partial<KubeflowProps> = {}, customize?: (kubeflow: Kubeflow) => void) {
  const { app, kubeflow } = createKubeflow({ profiles, ...props });
  customize?.(kubeflow);
  const dist = scratchDir();
  writeFiles(dist, app.files());
  const kustomize = (...args: string[]) =>
    execFileSync('kustomize', args, { cwd: join(dist, 'applications'), env: toolsEnv(), encoding: 'utf8' });
  kustomize('edit', 'add', 'annotation', 'cdk8s-kubeflow/revision:abc');
  const children = parseYamlDocuments(kustomize('build'));
  return (name: string, kind = 'Application') => find(children, kind, name);
}

const revisionsOf = ({ spec }: any) => [...new Set(spec.sources.map(({ targetRevision }: any) => targetRevision))];
const optionsOf = ({ metadata }: any) => metadata.annotations['argocd.argoproj.io/sync-options'];

test('layers are pinned, see the branch and are replaced, while access follows the branch', () => {
  const child = childrenAt();
  expect(revisionsOf(child('kubeflow-crds'))).toEqual(['abc']);
  expect(revisionsOf(child('kubeflow'))).toEqual(['abc', 'main']);
  expect(child('kubeflow').spec.sources.filter(({ targetRevision }: any) => targetRevision === 'main')).toMatchObject([
    { path: 'dist/branch' },
  ]);
  expect(revisionsOf(child('kubeflow-profiles'))).toEqual(['main']);
  expect(optionsOf(child('kubeflow'))).toBe('Replace=true');
  expect(optionsOf(child('kubeflow-profiles', 'AppProject'))).toBe('Prune=false');
});

test('with manual sync nothing follows the branch', () => {
  const child = childrenAt({ argocd: { repoUrl: REPO_URL, sync: 'manual' } });
  expect(['kubeflow', 'kubeflow-profiles'].flatMap((name) => revisionsOf(child(name)))).toEqual(['abc', 'abc']);
});

test('a workload among the profiles keeps them in the order of an upgrade', () => {
  const containers = [{ name: 'main', image: 'example.org/app:1' }];
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'app', namespace: 'team' }, spec: { containers } };
  const child = childrenAt({}, ({ layers }) => new ApiObject(layers.profiles, 'app', pod));
  expect(revisionsOf(child('kubeflow-profiles'))).toEqual(['abc', 'main']);
});
