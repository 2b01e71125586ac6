import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { checkout, resolveCommit } from '../src/upstream/checkout';
import { DEFAULT_RELEASE, findRelease } from '../src/upstream/releases';
import { sourceOf } from '../src/upstream/source';
import { mirror, pipelinesMirror } from '../test/support/mirror';
import { type Command, measure } from './measure';

export const MAIN_RELEASE: string = process.env.KUBEFLOW_RELEASE || DEFAULT_RELEASE;

/** The commands for one release, on a scratch folder. */
export class Workspace {
  readonly folder: string;
  private readonly done = new Set<string>();

  constructor(
    scratch: string,
    readonly release: string,
  ) {
    this.folder = mkdtempSync(join(scratch, 'release-'));
  }

  private get env(): NodeJS.ProcessEnv {
    const upstream = (this.release === MAIN_RELEASE && process.env.KUBEFLOW_UPSTREAM) || mirror(this.release);
    return {
      KUBEFLOW_RELEASE: this.release,
      KUBEFLOW_UPSTREAM: upstream,
      KUBEFLOW_UPSTREAM_PIPELINES: process.env.KUBEFLOW_UPSTREAM_PIPELINES || pipelinesMirror(),
      KUBEFLOW_DELIVERY: undefined,
    };
  }

  /** Fetches upstream, and returns the command that all others are compared with. */
  async baseline(): Promise<Command> {
    const source = sourceOf(findRelease(this.release)!, this.env.KUBEFLOW_UPSTREAM);
    return { argv: ['kustomize', 'build', join(await checkout(source, await resolveCommit(source)), 'example')] };
  }

  synth(argv: Command['argv'], name = 'synthesized', env: NodeJS.ProcessEnv = {}): Command {
    return { argv, env: { ...this.env, CDK8S_OUTDIR: join(this.folder, name), ...env } };
  }

  cli(...args: string[]): Command {
    return { argv: [process.execPath, 'lib/src/cli/main.js', ...args], env: this.env, findings: true };
  }

  /** The folder that a program writes. It is synthesized once. */
  async dist(...program: string[]): Promise<string> {
    const name = program.join('-').replace(/\W/g, '-');
    await this.once(this.synth(tsx(...program), name));
    return join(this.folder, name);
  }

  /** Runs a command once, unmeasured, so that it finds its caches warm from then on. */
  async once(command: Command): Promise<Command> {
    const key = JSON.stringify(command);
    if (!this.done.has(key)) await measure(command);
    this.done.add(key);
    return command;
  }
}

export function tsx(...program: string[]): Command['argv'] {
  return [process.execPath, '-r', 'tsx/cjs', ...program];
}
