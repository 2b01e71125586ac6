import type { Construct } from 'constructs';
import type { PodDefaultSpecEnv, PodDefaultSpecVolumes } from '../../../../imports/poddefault-kubeflow.org';
import { literalEnvValue } from '../../../kubernetes/pods';
import { digest } from '../../../util/text';
import { bindings } from '../../../kubernetes/bindings';
import type { MountProps, PodDefaultProps } from './pod-default-props';

interface Mount {
  readonly path: string;
  readonly readOnly?: boolean;
  readonly source: Omit<PodDefaultSpecVolumes, 'name'>;
}

/** Where the Pipelines SDK looks for its token, and the audience that the API server expects. */
const PIPELINES_TOKEN: Mount = {
  path: '/var/run/secrets/kubeflow/pipelines',
  readOnly: true,
  source: {
    projected: {
      sources: [
        { serviceAccountToken: { path: 'token', audience: 'pipelines.kubeflow.org', expirationSeconds: 7200 } },
      ],
    },
  },
};

export function addPodDefault(scope: Construct, namespace: string, props: PodDefaultProps): void {
  const { name, description = name, annotations, tolerations, serviceAccountName } = props;
  const env = Object.entries(props.env ?? {}).map(([variable, value]): PodDefaultSpecEnv =>
    typeof value === 'string'
      ? { name: variable, value: literalEnvValue(value) }
      : { name: variable, valueFrom: { secretKeyRef: value } },
  );
  // Named by content, so that two PodDefaults on one pod clash only if they really differ.
  const mounts = [...(props.mounts ?? []).map(toMount), ...(props.pipelinesToken ? [PIPELINES_TOKEN] : [])].map(
    (mount) => ({ ...mount, volume: `pod-default-${digest(JSON.stringify(mount.source), 10)}` }),
  );
  const volumes = new Map(mounts.map(({ volume, source }) => [volume, { name: volume, ...source }]));

  const { PodDefault } = bindings.podDefault();
  new PodDefault(scope, `pod-default-${name}`, {
    metadata: { name, namespace },
    spec: {
      desc: description,
      selector: { matchLabels: { [name]: 'true' } },
      annotations,
      tolerations: tolerations?.slice(),
      serviceAccountName,
      env: props.env && env,
      ...(mounts.length > 0 && {
        volumes: [...volumes.values()],
        volumeMounts: mounts.map(({ volume, path, readOnly }) => ({ name: volume, mountPath: path, readOnly })),
      }),
    },
  });
}

function toMount({ path, readOnly, secret, configMap, claim }: MountProps): Mount {
  const source = {
    secret: secret ? { secretName: secret } : undefined,
    configMap: configMap ? { name: configMap } : undefined,
    persistentVolumeClaim: claim ? { claimName: claim } : undefined,
  };
  return { path, readOnly: readOnly || undefined, source };
}
