import { mirrorsIn } from '../upstream/source';
import { PLACEHOLDER_REPO_URL } from '../util/git-url';
import type { Delivery } from '../dist/plan';
import type { KubeflowProps } from './props';

export type EnvironmentProps = Pick<
  KubeflowProps,
  'argocd' | 'release' | 'upstream' | 'componentUpstreams' | 'delivery'
>;

/**
 * The props that `KUBEFLOW_REPO_URL`, `KUBEFLOW_RELEASE`, `KUBEFLOW_UPSTREAM`, `KUBEFLOW_UPSTREAM_PIPELINES` and
 * `KUBEFLOW_DELIVERY` set.
 * A variable that is unset or empty leaves the value in `defaults`.
 */
export function fromEnvironment(defaults: Partial<EnvironmentProps> = {}): EnvironmentProps {
  const read = (name: string): string | undefined => process.env[`KUBEFLOW_${name}`]?.trim() || undefined;
  const { upstream, componentUpstreams } = mirrorsIn(process.env);
  return {
    argocd: { ...defaults.argocd, repoUrl: read('REPO_URL') ?? defaults.argocd?.repoUrl ?? PLACEHOLDER_REPO_URL },
    release: read('RELEASE') ?? defaults.release,
    upstream: upstream ?? defaults.upstream,
    componentUpstreams: { ...defaults.componentUpstreams, ...componentUpstreams },
    delivery: (read('DELIVERY') as Delivery | undefined) ?? defaults.delivery,
  };
}
