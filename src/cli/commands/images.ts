import type { Command } from 'commander';
import { formatOption, type FormatOptions, report } from '../report';

export function imagesCommand(program: Command): void {
  program
    .command('images')
    .description('list every image, one a line; with a registry mirror, as "SOURCE TARGET"')
    .argument('[dist]', 'the synthesized folder', 'dist')
    .addOption(formatOption())
    .action(async (dist: string, options: FormatOptions) => {
      const { installedPlans } = await import('../../dist/plan');
      const { formatImages, listImages } = await import('../../review/images');
      report(options, { images: listImages(...installedPlans(dist)) }, ({ images }) => formatImages(images));
    });
}
