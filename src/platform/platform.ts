import type { Construct, IConstruct } from 'constructs';
import { z } from 'zod';
import type { Topology } from '../dist/plan';
import type { PlatformModel, PlatformServices } from '../plan/platform';
import { Installation, type InstallationProps, installationShape } from '../constructs/installation';
import { Layer } from '../constructs/layer';
import { EMPTY_MODEL, type Model } from '../plan/model';
import { UserError } from '../util/errors';
import { dnsLabel, dnsName, validate } from '../util/validate';
import { SourceApplication } from './source-application';

export interface PlatformProps extends Pick<InstallationProps, 'argocd' | 'folder'> {
  /**
   * Names its root Application, its project and its ApplicationSet.
   * @default 'platform'
   */
  readonly name?: string;
  /**
   * `application-set` writes a `metadata.yaml` for each Application, and an ApplicationSet that syncs them by wave.
   * @default 'app-of-apps'
   */
  readonly topology?: Exclude<Topology, 'single-application'>;
  /**
   * With `unlimited`, a failed sync is tried until it works. Such an Application follows the branch on its own, and
   * takes up a new chart version or new values only once its sync has ended or been terminated.
   * @default 'limited'
   */
  readonly retry?: 'limited' | 'unlimited';
  /**
   * What Kubeflow on top of it should use.
   * @default - nothing
   */
  readonly provides?: PlatformServices;
}

export const platformShape = {
  argocd: installationShape.argocd,
  folder: installationShape.folder,
  name: dnsLabel.max(40).default('platform'),
  topology: z.enum(['app-of-apps', 'application-set']).default('app-of-apps'),
  retry: z.enum(['limited', 'unlimited']).default('limited'),
};

const platformSchema = z
  .strictObject({
    ...platformShape,
    provides: z
      .strictObject({
        certManager: z.boolean(),
        storageClass: dnsName,
        secretStore: dnsName,
        prometheus: z.strictObject({ namespace: dnsLabel, labels: z.record(z.string(), z.string()).optional() }),
      })
      .partial()
      .default({}),
  })
  .refine(({ topology, argocd }) => topology !== 'application-set' || argocd.sync !== 'manual', {
    path: ['argocd', 'sync'],
    error: "an ApplicationSet starts every sync itself; use the topology 'app-of-apps' for manual syncs",
  });

/** What runs under Kubeflow, or without it: charts, folders and layers of your own, in waves. It never prunes. */
export class Platform extends Installation {
  readonly provides: PlatformServices;
  private readonly endlessRetry: boolean;

  constructor(scope: Construct, id: string, props: PlatformProps) {
    const { retry, provides, ...settings } = validate(platformSchema, props, `The props of ${id} are not valid`);
    super(scope, id, { ...settings, delivery: 'rendered', waves: 'by-kind', crds: { strategy: 'server-side' } });
    this.provides = provides;
    this.endlessRetry = retry === 'unlimited';
  }

  /** @internal */
  override platformModel(): PlatformModel {
    const constructs = this.node.findAll();
    constructs.forEach(checkDependencies);
    return {
      name: this.name,
      model: super.model(),
      applications: constructs.filter((each) => each instanceof SourceApplication).map(({ described }) => described),
      services: this.provides,
      endlessRetry: this.endlessRetry,
    };
  }

  /** All that it holds is in `platformModel`. @internal */
  protected override model(): Model {
    return EMPTY_MODEL;
  }
}

function applicationOf(construct: IConstruct): Layer | SourceApplication | undefined {
  return construct.node.scopes.findLast((scope) => scope instanceof Layer || scope instanceof SourceApplication);
}

/** The planner orders objects. A chart has none that it can see, so only the waves can keep such a dependency. */
function checkDependencies(construct: IConstruct): void {
  const from = applicationOf(construct);
  for (const to of construct.node.dependencies.map(applicationOf)) {
    const isSourced = from instanceof SourceApplication || to instanceof SourceApplication;
    if (!from || !to || !isSourced || from.wave > to.wave) continue;
    throw new UserError(
      `${from.name} (wave ${from.wave}) depends on ${to.name} (wave ${to.wave}), so it must come later. ` +
        `Give it wave ${to.wave + 1} or more, or use "dependsOn" with no wave.`,
    );
  }
}
