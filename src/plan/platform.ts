import type { ApplicationMetadata } from '../argocd/metadata-set';
import type { PlannedApplication } from '../dist/plan';
import { displayKey } from '../kubernetes/identity';
import { UserError } from '../util/errors';
import type { Model, ModelLayer } from './model';

/** An Application whose objects synthesis does not see: a chart, or a folder that the user keeps. */
export interface SourcedApplication
  extends ApplicationMetadata, Pick<PlannedApplication, 'manualStep' | 'needsStorageClass'> {
  /** The pattern that finds its `metadata.yaml`, if the user keeps one. */
  readonly pattern?: string;
}

/** What a platform offers to an installation on top of it. */
export interface PlatformServices {
  /**
   * It runs cert-manager.
   * @default false
   */
  readonly certManager?: boolean;
  /**
   * A StorageClass that it installs.
   * @default - none
   */
  readonly storageClass?: string;
  /**
   * A ClusterSecretStore of the External Secrets Operator.
   * @default - none
   */
  readonly secretStore?: string;
  /**
   * The namespace of a Prometheus Operator's Prometheus, and the labels by which that selects PodMonitors.
   * @default - none
   */
  readonly prometheus?: { readonly namespace: string; readonly labels?: Readonly<Record<string, string>> };
}

/** A platform, as synthesis sees it. */
export interface PlatformModel {
  readonly name: string;
  readonly model: Model;
  readonly applications: readonly SourcedApplication[];
  readonly services: PlatformServices;
  readonly endlessRetry: boolean;
}

/** One model of both, with the layers of `model` moved up until they start after the platform's last wave. */
export function stackedOn(platform: PlatformModel | undefined, model: Model): Model {
  if (!platform) return model;
  const below = new Map(platform.model.objects.map((object) => [object.key, object]));
  const twice = model.objects.find(({ key }) => below.has(key));
  if (twice) {
    throw new UserError(
      `${displayKey(twice.key)} is defined twice:\n  ${below.get(twice.key)!.origin}\n  ${twice.origin}\nRemove one.`,
    );
  }
  const shift = shiftAbove(platform, model);
  const moved = new Map(
    layersOf(model).map((layer) => {
      const { name, wave, namespace, project } = layer;
      return [layer, { name, wave: wave + shift, namespace, project }];
    }),
  );
  return {
    ...model,
    objects: [...below.values(), ...model.objects.map((object) => ({ ...object, layer: moved.get(object.layer)! }))],
    dependencies: [...platform.model.dependencies, ...model.dependencies],
  };
}

const layersOf = ({ objects }: Model): ModelLayer[] => [...new Set(objects.map(({ layer }) => layer))];

function shiftAbove(platform: PlatformModel, model: Model): number {
  const last = Math.max(
    ...layersOf(platform.model).map(({ wave }) => wave),
    ...platform.applications.map(({ syncWave }) => syncWave),
  );
  return Math.max(0, last + 1 - Math.min(...layersOf(model).map(({ wave }) => wave)));
}
