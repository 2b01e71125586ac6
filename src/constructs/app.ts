import { posix } from 'node:path';
import { ApiObject, App, type AppProps } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { z } from 'zod';
import { parseKey } from '../kubernetes/identity';
import type { Plan } from '../dist/plan';
import { assertReplaceable, replaceFolder } from '../dist/write';
import { UserError } from '../util/errors';
import { validate } from '../util/validate';
import type { Manifest } from '../kubernetes/manifest';
import { toYaml } from '../kubernetes/yaml';
import { summarize } from '../plan/summary';
import type { Synthesis } from '../plan/synthesize';

/** Something that fills one folder of the output. */
export interface Synthesizable extends IConstruct {
  readonly folder: string | undefined;
  synthesize(): Synthesis;
  manifests(): Manifest[];
}

export type GitOpsAppProps = Pick<AppProps, 'outdir' | 'resolvers' | 'recordConstructMetadata'>;

const noEffect = z.never("it would have no effect, as Argo CD's needs decide the files; remove it").optional();
const appSchema = z.strictObject({
  outdir: z.string().optional(),
  resolvers: z.array(z.unknown()).optional(),
  recordConstructMetadata: z.boolean().optional(),
  yamlOutputType: noEffect,
  outputFileExtension: noEffect,
});

const CONSTRUCT_METADATA = 'construct-metadata.json';

/** A cdk8s App that writes a folder for Argo CD in place of one file per chart. */
export class GitOpsApp extends App {
  private installations: Synthesizable[] = [];
  /** The installations, and the platforms that they write along with themselves. */
  private readonly owners = new Set<IConstruct>();

  private readonly recordsConstructs: boolean;

  constructor(props: GitOpsAppProps = {}) {
    validate(appSchema, props, 'The props of the app are not valid');
    super(props);
    this.recordsConstructs = props.recordConstructMetadata ?? isForPlugins();
  }

  /** The app that `construct` is in. @internal */
  static around(construct: IConstruct): GitOpsApp {
    const app = construct.node.root;
    if (app instanceof GitOpsApp) return app;
    throw new UserError(
      `${construct.node.id} must be created in a GitOpsApp: cdk8s's own App cannot write Applications or overlays.`,
    );
  }

  /** @internal */
  register(installation: Synthesizable, absorbed?: Synthesizable): void {
    this.installations = this.installations.filter((each) => each !== absorbed);
    this.owners.add(installation);
    const rival = this.installations.find(
      ({ folder }) => !folder || !installation.folder || folder === installation.folder,
    );
    if (rival) {
      throw new UserError(
        `${rival.node.path} and ${installation.node.path} would share a folder. Give each its own "folder".`,
      );
    }
    this.installations.push(installation);
  }

  /** What `synth` would write, by path. For tests. */
  files(): Map<string, string> {
    return this.synthesizeAll().files;
  }

  /** Replaces the output folder, all at once or not at all, and prints a summary. */
  override synth(): void {
    assertReplaceable(this.outdir, 'synth');
    const { files, plans } = this.synthesizeAll();
    const linked = plans.find(({ delivery, release }) => release && delivery === 'linked');
    if (linked && isForPlugins()) {
      throw new UserError(
        `cdk8s's validation plugins read the synthesized files, and those of ${linked.root} hold overlays, not upstream's objects. ` +
          "Set delivery: 'rendered', or take the plugins out of cdk8s.yaml.",
      );
    }
    if (this.recordsConstructs) files.set(CONSTRUCT_METADATA, constructMetadata(plans));
    replaceFolder(this.outdir, files, 'synth');
    process.stdout.write(plans.map(summarize).join('\n'));
  }

  /** Every object that Argo CD will install; of a fleet, on a cluster with no settings of its own. Nothing is written. */
  override synthYaml(): string {
    this.validateTree();
    return toYaml(...this.installations.flatMap((installation) => installation.manifests()));
  }

  private synthesizeAll(): { files: Map<string, string>; plans: Plan[] } {
    this.validateTree();
    const files = new Map<string, string>();
    const plans = this.installations.map((installation) => {
      const synthesis = installation.synthesize();
      for (const [path, text] of synthesis.files) files.set(posix.join(installation.folder ?? '', path), text);
      return synthesis.plan;
    });
    return { files, plans };
  }

  /** @internal */
  validateTree(): void {
    const problems = this.node.findAll().flatMap((construct) => {
      const stray = ApiObject.isApiObject(construct) && !construct.node.scopes.some((scope) => this.owners.has(scope));
      const own = stray
        ? ['it is outside every installation. Create it in a layer, such as kubeflow.layers.extensions.']
        : [];
      return [...own, ...construct.node.validate()].map((problem) => `${construct.node.path}: ${problem}`);
    });
    if (this.owners.size === 0) problems.push('The app is empty. Create a Kubeflow in it before synth().');
    if (problems.length > 0) throw new UserError(problems.join('\n'));
  }
}

/** `cdk8s synth` sets this when cdk8s.yaml lists validation plugins. */
const isForPlugins = (): boolean => process.env.CDK8S_RECORD_CONSTRUCT_METADATA === 'true';

/** Where each object comes from, by its name, as the plugins' reports show it. */
function constructMetadata(plans: readonly Plan[]): string {
  const resources = plans
    .flatMap(({ objects }) => objects)
    .map(({ key, addedBy, application, component }) => [
      parseKey(key).name,
      { path: addedBy ?? `${application}/${component}` },
    ]);
  return JSON.stringify({ version: '1.0.0', resources: Object.fromEntries(resources) });
}
