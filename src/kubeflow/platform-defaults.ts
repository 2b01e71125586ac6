import { mergeMaps } from '../util/merge';
import type { KubeflowProps } from './props';

/** The props, with what their platform provides wherever they say nothing else. */
export function withPlatformDefaults(props: KubeflowProps): KubeflowProps {
  const provides = props?.platform?.provides;
  if (!provides) return props;
  const { certManager, storageClass, secretStore, prometheus } = provides;
  const over = <T>(defaults: T | false | '' | undefined, own: T | undefined): T | undefined =>
    defaults ? mergeMaps(defaults, own) : own;
  return {
    ...props,
    components: over(certManager && { 'cert-manager': 'external' }, props.components),
    storage: over(storageClass && { className: storageClass }, props.storage),
    secrets: props.secrets ?? (secretStore ? { mode: 'external-secrets', store: secretStore } : undefined),
    monitoring: props.monitoring ?? prometheus,
  };
}
