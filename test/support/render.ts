import type { Kubeflow, KubeflowProps } from '../../src';
import { parseYamlDocuments } from '../../src/kubernetes/yaml';
import { mirrors } from './mirror';
import { createKubeflow } from './synth';
import { toolsEnv } from './tools';

process.env.PATH = toolsEnv().PATH;

/** What Argo CD would apply, built from the local mirror. CRDs are left out, as parsing them is slow. */
export function render(props: Partial<KubeflowProps> = {}, customize?: (kubeflow: Kubeflow) => void) {
  const { kubeflow } = createKubeflow({ ...mirrors(props.release), delivery: 'rendered', ...props });
  customize?.(kubeflow);
  const { plan, files } = kubeflow.synthesize();
  const objects: any[] = [...files]
    .filter(([path]) => path.startsWith('manifests/') && !path.includes('/customresourcedefinition_'))
    .flatMap(([, text]) => parseYamlDocuments(text));
  return { plan, files, objects };
}
