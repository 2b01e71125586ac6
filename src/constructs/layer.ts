import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { z } from 'zod';
import { SYNC_WAVE } from '../argocd/sync-settings';
import { openProject, type ProjectSpec } from '../argocd/project';
import type { Labels, Manifest } from '../kubernetes/manifest';
import { DEFAULT_NAMESPACE } from '../kubernetes/scopes';
import { UserError } from '../util/errors';
import { dnsLabel, validate } from '../util/validate';

export interface LayerProps {
  /** Its place among the layers. It starts once those of lower waves are Synced and Healthy. */
  readonly wave: number;
  /**
   * The namespace of objects that name none.
   * @default 'kubeflow'
   */
  readonly namespace?: string;
  /**
   * What its AppProject allows besides what its objects need. Layers that give the same name share a project.
   * @default - a project of its own that allows any namespace and kind, so that whatever is removed can be pruned
   */
  readonly project?: ProjectSpec;
}

const listOrAny = z.union([z.literal('any'), z.array(z.string().min(1)).readonly()]);

const layerSchema = z.strictObject({
  id: dnsLabel.refine((id) => id !== 'base', 'choose another name: "base" is reserved'),
  wave: z.int(),
  namespace: dnsLabel.default(DEFAULT_NAMESPACE),
  project: z
    .strictObject({ name: dnsLabel, namespaces: listOrAny, clusterKinds: listOrAny, namespacedKinds: listOrAny })
    .optional(),
});

/** What a layer asks of the installation that it is in. */
export interface LayerOwner {
  waveOfLayer(layer: Layer): number;
  manifests(layer?: Layer): Manifest[];
}

/** One Argo CD Application, named after the construct's id. A layer with no objects is left out. */
export class Layer extends Chart {
  // Chart's own test would take every Chart for a Layer.
  static override [Symbol.hasInstance](value: unknown): value is Layer {
    return Object.prototype.isPrototypeOf.call(Layer.prototype, value as object);
  }

  readonly name: string;
  /** As it was given. On a platform, all layers move up by the same number. */
  readonly wave: number;
  readonly project: ProjectSpec;
  declare readonly namespace: string;

  constructor(scope: Construct, id: string, props: LayerProps) {
    const { wave, namespace, project } = validate(layerSchema, { ...props, id }, `The layer ${id} is not valid`);
    super(scope, id, { namespace });
    this.name = id;
    this.wave = wave;
    this.project = project ?? openProject(id);
  }

  /** The annotations that order its Application. */
  get annotations(): Labels {
    return { [SYNC_WAVE]: String(this.owner.waveOfLayer(this)) };
  }

  /** Its objects as Argo CD will apply them. Upstream's need Git and kustomize for that, in either delivery. */
  override toJson(): Manifest[] {
    return this.owner.manifests(this);
  }

  private get owner(): LayerOwner {
    const owner = this.node.scopes.findLast((scope) => 'waveOfLayer' in scope);
    if (owner) return owner as unknown as LayerOwner;
    throw new UserError(`${this.node.path} is outside every installation. Create it in a Kubeflow or a Platform.`);
  }
}
