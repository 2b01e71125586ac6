import type { Command } from 'commander';
import { EXIT, formatOption, type FormatOptions, report } from '../report';

interface DiffOptions extends FormatOptions {
  readonly all?: true;
  readonly accepted?: string;
}

export function diffCommand(program: Command): void {
  program
    .command('diff')
    .description('show what a change does to the cluster, dangers first; a danger exits 1')
    .argument('<old>', 'a synthesized folder, manifests, - for standard input, or a Git revision: main or main:dist')
    .argument('[new]', 'likewise', 'dist')
    .option('--all', 'list every changed field, however many there are')
    .option('--accepted <file>', 'leave out the dangers of this earlier report, made with --format json')
    .addOption(formatOption('markdown'))
    .action(async (old: string, current: string, options: DiffOptions) => {
      const { mirrorsIn } = await import('../../upstream/source');
      const { diff } = await import('../../review/diff/diff');
      const { toMarkdown } = await import('../../review/diff/print/markdown');
      const { toText } = await import('../../review/diff/print/text');
      const { withoutAccepted } = await import('../../review/diff/accepted');
      const whole = await diff(old, current, mirrorsIn(process.env));
      const result = options.accepted ? withoutAccepted(whole, options.accepted) : whole;
      if (result.installations.some(({ dangers }) => dangers.length > 0)) process.exitCode = EXIT.findings;
      report(options, result, () => (options.format === 'markdown' ? toMarkdown(result) : toText(result, options.all)));
    });
}
