import { z } from 'zod';
import { dnsName } from '../../util/validate';
import { patch } from '../../upstream/edits';
import { componentOfRole } from '../../upstream/releases/names';
import type { Setting } from '../setting';

export interface VolumeProps {
  /**
   * Such as `50Gi`. A claim that exists can only grow, and only if its class allows that.
   * @default - upstream's
   */
  readonly size?: string;
  /** @default - `storage.className` */
  readonly className?: string;
}

export interface StorageProps {
  /**
   * The StorageClass of every claim. Kubernetes cannot change it on a claim that exists.
   * @default - the cluster's default
   */
  readonly className?: string;
  /** @default - 20Gi */
  readonly pipelinesDatabase?: VolumeProps;
  /** @default - 20Gi */
  readonly pipelinesArtifacts?: VolumeProps;
  /** @default - 10Gi */
  readonly katibDatabase?: VolumeProps;
  /** @default - 10Gi */
  readonly modelRegistryDatabase?: VolumeProps;
}

const SIZE_ADVICE = 'use a whole number and a unit, such as 50Gi';

const volumeSchema = z
  .strictObject({
    size: z
      .string(SIZE_ADVICE)
      .regex(/^[1-9]\d{0,6}[MGT]i?$/, SIZE_ADVICE)
      .optional(),
    className: dnsName.optional(),
  })
  .optional();

const schema = z
  .strictObject({
    className: dnsName.optional(),
    pipelinesDatabase: volumeSchema,
    pipelinesArtifacts: volumeSchema,
    katibDatabase: volumeSchema,
    modelRegistryDatabase: volumeSchema,
  })
  .optional();

const VOLUMES = [
  ['pipelinesDatabase', 'pipelines.databaseVolume'],
  ['pipelinesArtifacts', 'pipelines.storeVolume'],
  ['katibDatabase', 'katib.databaseVolume'],
  ['modelRegistryDatabase', 'model-registry.databaseVolume'],
] as const;

export const storage: Setting<StorageProps, typeof schema> = {
  schema,
  needs: (props) =>
    VOLUMES.filter(([prop]) => props[prop]).map(([prop, role]) => ({
      prop: `storage.${prop}`,
      component: componentOfRole(role),
      ifOff: 'ignore',
    })),
  *changes(props, release) {
    const named = VOLUMES.filter(([prop, role]) => props[prop] && release.has(componentOfRole(role)));
    const byClaim = new Map(named.map(([prop, role]) => [release.role(role), props[prop]]));
    for (const claim of release.objects.filter(({ facts }) => facts.kind === 'PersistentVolumeClaim')) {
      const { size, className = props.className } = byClaim.get(claim) ?? {};
      if (!size && !className) continue;
      yield patch(claim, {
        spec: { storageClassName: className, resources: size ? { requests: { storage: size } } : undefined },
      });
    }
  },
};
