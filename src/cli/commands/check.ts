import type { Command } from 'commander';
import type { DryRun } from '../../review/check/check';
import { EXIT, formatOption, type FormatOptions, report } from '../report';

interface Options extends FormatOptions {
  readonly context?: string | true;
  readonly serverSide?: boolean;
}

export function checkCommand(program: Command): void {
  program
    .command('check')
    .description('find what would not apply, would hang or drift, or is unsafe')
    .argument('[path]', 'a synthesized folder, a file or folder of manifests, or - for standard input', 'dist')
    .option('--context [name]', "also ask this kubeconfig context's API server, or the current one's, in a dry run")
    .option('--server-side', 'judge plain manifests as an Application with ServerSideApply=true applies them')
    .addOption(formatOption())
    .action(async (path: string, options: Options) => {
      const { mirrorsIn } = await import('../../upstream/source');
      const { check, describeReport } = await import('../../review/check/check');
      const result = await check(path, mirrorsIn(process.env), {
        dryRun: options.context === undefined ? undefined : await dryRunOn(options.context),
        serverSide: options.serverSide,
      });
      process.exitCode = result.errors > 0 ? EXIT.findings : EXIT.fine;
      report(options, result, describeReport);
    });
}

async function dryRunOn(context: string | true): Promise<DryRun> {
  const { Kubectl } = await import('../../cluster/kubectl');
  const { dryRun } = await import('../../cluster/dry-run/dry-run');
  const kubectl = await Kubectl.connect(context === true ? undefined : context);
  return (set) => dryRun(kubectl, set);
}
