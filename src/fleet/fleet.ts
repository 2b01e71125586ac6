import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Construct } from 'constructs';
import type { OwnedProject } from '../argocd/project';
import { ANY_CLUSTER } from '../argocd/settings';
import { clusterFolder } from '../dist/layout';
import type { PlannedFleet } from '../dist/plan';
import { resolversOf } from '../constructs/resolving';
import type { Manifest } from '../kubernetes/manifest';
import { Kubeflow } from '../kubeflow/kubeflow';
import { GitOpsApp, type Synthesizable } from '../constructs/app';
import { deliver, type Texts, textsOf } from '../plan/delivery';
import { childFiles } from '../plan/root-files';
import { type Draft, layOut, outline, type Outline, type Synthesis } from '../plan/synthesize';
import { append } from '../util/collections';
import { UserError } from '../util/errors';
import { validate } from '../util/validate';
import { clusterFiles } from './cluster-files';
import { hubFiles } from './hub-files';
import { type ClusterSettings, type FleetProps, fleetSchema, type FleetSettings } from './props';
import { sharingWith } from './sharing';

/** Clusters are built together, to start few processes, but each holds its whole model meanwhile. */
const MOST_AT_ONCE = 32;

type Variation = Pick<ClusterSettings, 'settings' | 'customize'>;

const NO_VARIATION: Variation = { settings: {} };

/** The same Kubeflow on many clusters, from one Argo CD. */
export class Fleet extends Construct implements Synthesizable {
  readonly folder: string | undefined;
  private readonly settings: FleetSettings;

  constructor(scope: Construct, id: string, props: FleetProps) {
    super(scope, id);
    this.settings = validate(fleetSchema, props, `The props of ${id} are not valid`);
    this.folder = this.settings.kubeflow.folder;
    GitOpsApp.around(this).register(this);
  }

  /** The files of this fleet, and the plan of a cluster with no settings of its own. Nothing is written. */
  synthesize(): Synthesis {
    const usual = this.kubeflowWith(NO_VARIATION).draft();
    const owners = ownersOf(this.settings.clusters);
    const different = [...new Set(owners.values())];
    const projects: OwnedProject[] = [];
    const own = new Map<string, string>();
    let shared!: Outline;
    for (let first = 0; first === 0 || first < different.length; first += MOST_AT_ONCE) {
      const clusters = different.slice(first, first + MOST_AT_ONCE).map((cluster) => {
        const folder = posix.join(this.folder ?? '', clusterFolder(cluster.name));
        return { name: cluster.name, draft: naming(cluster.name, () => this.kubeflowWith(cluster).draft(folder)) };
      });
      const [usualTexts, ...texts] = textsFor(usual, clusters);
      shared ??= outline(usual, deliver(usual, usualTexts!));
      const share = sharingWith(shared.payload);
      for (const [index, { name, draft }] of clusters.entries()) {
        const result = naming(name, () => outline(draft, share(deliver(draft, texts[index]!))));
        projects.push(...result.children.projects);
        for (const [path, text] of clusterFiles(result, shared)) own.set(`${clusterFolder(name)}/${path}`, text);
      }
    }

    const fleet: PlannedFleet = {
      selector: this.settings.selector,
      clusters: this.settings.clusters.map(({ name, canary }) => {
        const owner = owners.get(name);
        return { name, canary: canary || undefined, folder: owner && clusterFolder(owner.name) };
      }),
    };
    const roots = new Map([
      ...hubFiles(fleet, [...shared.children.projects, ...projects], shared.placement),
      ...childFiles([], shared.children.applications, shared.placement),
      ...own,
    ]);
    return layOut({ ...shared, plan: { ...shared.plan, fleet } }, roots);
  }

  /** @internal */
  manifests(): Manifest[] {
    return this.kubeflowWith(NO_VARIATION).manifests();
  }

  private kubeflowWith({ settings, customize }: Variation): Kubeflow {
    const { kubeflow: common } = this.settings;
    const app = new GitOpsApp({ resolvers: resolversOf(this) });
    const argocd = { ...common.argocd, destination: ANY_CLUSTER };
    const kubeflow = new Kubeflow(app, this.node.id, { ...common, ...settings, argocd });
    this.settings.customize?.(kubeflow);
    customize?.(kubeflow);
    app.validateTree();
    return kubeflow;
  }
}

/** For each cluster that differs from the fleet, the first with the same settings. They are synthesized once. */
function ownersOf(clusters: readonly ClusterSettings[]): Map<string, ClusterSettings> {
  const owners = new Map<string, ClusterSettings>();
  const alike = new Map<string, ClusterSettings[]>();
  const isSame = (a: Variation, b: Variation): boolean =>
    a.customize === b.customize && isDeepStrictEqual(a.settings, b.settings);
  for (const cluster of clusters.filter(({ settings, customize }) => customize ?? Object.keys(settings).length > 0)) {
    // JSON leaves out functions, so it only narrows the search.
    const text = JSON.stringify(cluster.settings);
    const owner = alike.get(text)?.find((other) => isSame(other, cluster));
    if (!owner) append(alike, text, cluster);
    owners.set(cluster.name, owner ?? cluster);
  }
  return owners;
}

/** The clusters share builds, so only building them one by one tells whose has failed. */
function textsFor(usual: Draft, clusters: readonly { name: string; draft: Draft }[]): Texts[] {
  try {
    return textsOf([usual, ...clusters.map(({ draft }) => draft)]);
  } catch (error) {
    if (!(error instanceof UserError) || clusters.length === 0) throw error;
    return [...textsOf([usual]), ...clusters.flatMap(({ name, draft }) => naming(name, () => textsOf([draft])))];
  }
}

function naming<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`For the cluster ${name}: ${error.message}`) : error;
  }
}
