import { isDeepStrictEqual } from 'node:util';
import { Construct } from 'constructs';
import { z } from 'zod';
import { type ArgoCdProps, argoCdSchema, type ArgoCdSettings } from '../argocd/settings';
import type { Delivery, Topology } from '../dist/plan';
import type { Credential } from '../kubernetes/credentials';
import type { Manifest } from '../kubernetes/manifest';
import type { WaveMode } from '../ordering/order';
import { type CrdProps, crdSchema, deliveryFor } from '../plan/crd-strategy';
import { mergedCredentials } from '../plan/credentials';
import { finalObjects } from '../plan/delivery';
import { NO_RELOCATIONS, withImages } from '../plan/images';
import { EMPTY_MODEL, type Model, settled } from '../plan/model';
import type { PlatformModel } from '../plan/platform';
import {
  arrange,
  type Draft,
  layOut,
  outline,
  scheduled,
  type Synthesis,
  type SynthesisOptions,
} from '../plan/synthesize';
import { UserError } from '../util/errors';
import { dnsLabel } from '../util/validate';
import { GitOpsApp } from './app';
import { collect } from './collect';
import type { Layer, LayerOwner } from './layer';
import { resolved } from './resolving';

export interface InstallationProps {
  /** How Argo CD finds and syncs the result. */
  readonly argocd: ArgoCdProps;
  /**
   * The start of every Application's name. Installations that share an Argo CD need different ones.
   * @default 'kubeflow'
   */
  readonly name?: string;
  /**
   * A folder of its own inside the output, for a program with several environments.
   * @default - the output folder itself
   */
  readonly folder?: string;
  /**
   * `rendered` is best for production: Argo CD needs no access to upstream, and a pull request shows every changed
   * line. It needs Git and kustomize when synthesizing.
   * @default 'linked', or 'rendered' where `crds` needs it
   */
  readonly delivery?: Delivery;
  /** @default 'by-kind' */
  readonly waves?: WaveMode;
  /**
   * `single-application` puts every layer in one Application, which needs no health gate in `argocd-cm`.
   * @default 'app-of-apps'
   */
  readonly topology?: Exclude<Topology, 'application-set'>;
  /**
   * How the CRDs reach the cluster.
   * @default - Argo CD applies them server-side
   */
  readonly crds?: CrdProps;
}

export const installationShape = {
  argocd: argoCdSchema,
  // The longest suffix that a layer adds must still fit in a label.
  name: dnsLabel.max(40).default('kubeflow'),
  folder: dnsLabel.optional(),
  delivery: z.enum(['linked', 'rendered']).optional(),
  waves: z.enum(['by-kind', 'compact']).default('by-kind'),
  topology: z.enum(['app-of-apps', 'single-application']).default('app-of-apps'),
  crds: crdSchema,
};

export interface InstallationSettings extends Omit<z.output<z.ZodObject<typeof installationShape>>, 'topology'> {
  readonly topology: Topology;
  /** The installation that it starts after. */
  readonly platform?: Installation;
}

type Upstream = Pick<SynthesisOptions, 'release' | 'mirrors' | 'unrepaired' | 'overview'>;

const APPLICATION = { apiVersion: 'argoproj.io/v1alpha1', kind: 'Application' };

/** Layers under one root Application. */
export abstract class Installation extends Construct implements LayerOwner {
  readonly name: string;
  readonly folder: string | undefined;
  /** @hidden */
  readonly argocd: ArgoCdSettings;
  readonly delivery: Delivery;
  readonly topology: Topology;
  private readonly credentials: Credential[] = [];

  /** @internal */
  protected constructor(
    scope: Construct,
    id: string,
    private readonly settings: InstallationSettings,
    private readonly upstream: Upstream = { mirrors: {}, unrepaired: [] },
  ) {
    super(scope, id);
    this.name = settings.name;
    this.folder = settings.folder;
    this.argocd = settings.argocd;
    this.delivery = deliveryFor(settings.crds, settings.delivery);
    this.topology = settings.topology;
    checkPlatform(id, settings);
    GitOpsApp.around(this).register(this, settings.platform);
  }

  /** Declares a Secret that is provided outside Git. `bootstrap` makes it if it has a recipe, and else checks for it. */
  addCredential(credential: Credential): void {
    this.credentials.push(credential);
  }

  /** The files of this installation and the plan behind them. Nothing is written. */
  synthesize(): Synthesis {
    return layOut(outline(this.draft()));
  }

  /** @internal */
  draft(folder = this.folder): Draft {
    const [model, options] = [this.model(), { ...this.options(), folder }];
    return { model, options, objects: scheduled(model, options) };
  }

  /** The final objects of one layer, or of all, in the order in which they are applied. @internal */
  manifests(layer?: Layer): Manifest[] {
    GitOpsApp.around(this).validateTree();
    const [model, options] = [this.model(), this.options()];
    // A topology may put an object in another Application than its layer's.
    const homes = new Map(model.objects.map((object) => [object.key, object.layer.name]));
    const objects = scheduled(model, options).sort(
      (a, b) => a.layer.wave - b.layer.wave || a.planned.wave - b.planned.wave,
    );
    return finalObjects(
      objects,
      options,
      (object) => !layer || (homes.get(object.key) ?? object.layer.name) === layer.name,
    );
  }

  /** @internal */
  waveOfLayer(layer: Layer): number {
    const model = this.model();
    const own = new Set(model.objects.filter((object) => object.layer === layer).map(({ key }) => key));
    const waves = arrange(model, this.options())
      .objects.filter(({ key }) => own.has(key))
      .map((object) => object.layer.wave);
    return waves.length > 0 ? waves.reduce((a, b) => Math.max(a, b)) : layer.wave;
  }

  /** The platform that the layers start after. @internal */
  platformModel(): PlatformModel | undefined {
    return this.settings.platform?.platformModel();
  }

  /** @internal */
  protected model(): Model {
    const model = settled(this.collected(EMPTY_MODEL));
    return { ...model, objects: model.objects.map((object) => withImages(object, NO_RELOCATIONS)) };
  }

  /** `base` with what the program has added and changed. @internal */
  protected collected(base: Model): Model {
    const own = this.credentials.map((credential) => ({ credential, by: 'program' as const }));
    return { ...collect(this, base), credentials: mergedCredentials([...base.credentials, ...own]) };
  }

  private options(): SynthesisOptions {
    return {
      ...this.settings,
      ...this.upstream,
      delivery: this.delivery,
      argocd: resolved(this, { ...APPLICATION, metadata: { name: this.name } }, this.argocd),
      platform: this.platformModel(),
      resolve: (manifest) => resolved(this, manifest, manifest),
    };
  }
}

function checkPlatform(id: string, { platform, topology, argocd }: InstallationSettings): void {
  if (!platform) return;
  if (topology !== 'app-of-apps' || platform.topology !== 'app-of-apps') {
    throw new UserError(
      `${id} can only wait for ${platform.node.id} if both are an app-of-apps, since one root then orders both. ` +
        'Drop "topology", or give each its own "folder" and bootstrap the platform first.',
    );
  }
  if (!isDeepStrictEqual(argocd, platform.argocd)) {
    throw new UserError(
      `${id} and ${platform.node.id} share a root Application. Give both the same "argocd" settings.`,
    );
  }
}
