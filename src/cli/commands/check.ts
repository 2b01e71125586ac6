import type { Command } from 'commander';
import { EXIT, formatOption, type FormatOptions, report } from '../report';

export function checkCommand(program: Command): void {
  program
    .command('check')
    .description('find what would not apply, would hang or drift, or is unsafe')
    .argument('[path]', 'a synthesized folder, a file or folder of manifests, or - for standard input', 'dist')
    .addOption(formatOption())
    .action(async (path: string, options: FormatOptions) => {
      const { mirrorsIn } = await import('../../upstream/source');
      const { check, describeReport } = await import('../../review/check/check');
      const result = await check(path, mirrorsIn(process.env));
      process.exitCode = result.errors > 0 ? EXIT.findings : EXIT.fine;
      report(options, result, describeReport);
    });
}
