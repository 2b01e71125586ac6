import { GitOpsApp, Kubeflow, type KubeflowProps } from '../../src';
import { selectComponents } from '../../src/kubeflow/components/select';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { loadCatalog } from '../../src/upstream/load-catalog';
import { DEFAULT_RELEASE } from '../../src/upstream/releases';

export const REPO_URL = 'https://git.test/platform/kubeflow.git';

function runsDex({ release = DEFAULT_RELEASE, components = {}, profiles }: Partial<KubeflowProps>) {
  try {
    const needs = profiles?.length ? [{ prop: 'profiles', component: 'profiles', ifOff: 'turn-on' } as const] : [];
    const { enabled } = selectComponents(loadCatalog(release), components, needs).selection;
    return enabled.some(({ name }) => name === 'dex');
  } catch {
    // Kubeflow reports what is wrong with these props.
    return false;
  }
}

/** A Kubeflow in an app of its own, with one user if it runs Dex. Nothing is written until `app.synth()`. */
export function createKubeflow(props: Partial<KubeflowProps> = {}, outdir?: string) {
  const app = new GitOpsApp({ outdir });
  const kubeflow = new Kubeflow(app, 'kubeflow', {
    argocd: { repoUrl: REPO_URL },
    login: runsDex(props) ? { users: [{ email: 'admin@example.com' }] } : undefined,
    ...props,
  } as KubeflowProps);
  return { app, kubeflow };
}

/** The objects in the files whose path starts with `prefix`. */
export function objectsIn(files: ReadonlyMap<string, string>, prefix: string): any[] {
  return [...files].filter(([path]) => path.startsWith(prefix)).flatMap(([, text]) => parseYamlDocuments(text));
}

/** The one object of that kind whose name is `name`, with or without a hash suffix. */
export function find(objects: readonly any[], kind: string, name: string, namespace?: string): any {
  const found = objects.filter(
    (object) =>
      object.kind === kind &&
      [object.metadata.name, object.metadata.name.replace(/-[2-9bcdfghkmt]{10}$/, '')].includes(name) &&
      (namespace === undefined || object.metadata.namespace === namespace),
  );
  if (found.length !== 1) throw new Error(`Expected one ${kind}/${name}, found ${found.length}`);
  return found[0];
}

/** The patches that settings, repairs and the program have made to one of upstream's objects. */
export const patchesOf = (object: any): any[] => object.edited().upstream.patches;
