import type { Command } from 'commander';
import { formatOption, type FormatOptions, report } from '../report';

export function renderCommand(program: Command): void {
  program
    .command('render')
    .description('write the objects that Argo CD would apply, one folder per Application')
    .argument('[dist]', 'the synthesized folder', 'dist')
    .requiredOption('--out <dir>', 'where to write')
    .addOption(formatOption())
    .action(async (dist: string, options: FormatOptions & { readonly out: string }) => {
      const { mirrorsIn } = await import('../../upstream/source');
      const { renderTo } = await import('../../review/render');
      const { formatTable } = await import('../../util/text');
      const applications = await renderTo(dist, options.out, mirrorsIn(process.env));
      report(options, { out: options.out, applications }, () =>
        formatTable([['FOLDER', 'OBJECTS'], ...applications.map(({ folder, objects }) => [folder, objects])]),
      );
    });
}
