import type { Command } from 'commander';
import { EXIT, formatOption, type FormatOptions, report } from '../report';

export function diffCommand(program: Command): void {
  program
    .command('diff')
    .description('show what a change does to the cluster, dangers first; a danger exits 1')
    .argument('<old>', 'a synthesized folder, manifests, - for standard input, or a Git revision: main or main:dist')
    .argument('[new]', 'likewise', 'dist')
    .option('--all', 'list every changed field, however many there are')
    .addOption(formatOption('markdown'))
    .action(async (old: string, current: string, options: FormatOptions & { readonly all?: true }) => {
      const { mirrorsIn } = await import('../../upstream/source');
      const { diff } = await import('../../review/diff/diff');
      const { toMarkdown } = await import('../../review/diff/print/markdown');
      const { toText } = await import('../../review/diff/print/text');
      const result = await diff(old, current, mirrorsIn(process.env));
      if (result.installations.some(({ dangers }) => dangers.length > 0)) process.exitCode = EXIT.findings;
      report(options, result, () => (options.format === 'markdown' ? toMarkdown(result) : toText(result, options.all)));
    });
}
