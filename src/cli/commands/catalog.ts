import type { Command } from 'commander';
import { EXIT, formatOption, type FormatOptions, report } from '../report';

interface Options extends FormatOptions {
  readonly release?: string;
  readonly upstream?: string;
  readonly source?: string[];
  readonly out?: string;
}

export function catalogCommand(program: Command): void {
  program
    .command('catalog')
    .description('generate the facts about a Kubeflow release or fork; a role that no object plays exits 1')
    .option('--release <name>', "the release's name (default: $KUBEFLOW_RELEASE, the upstream's ref, or the newest)")
    .option('--upstream <git-url#ref>', 'a fork or mirror (default: $KUBEFLOW_UPSTREAM, or the Kubeflow project)')
    .option('--source <source...>', 'take a component from another repository: COMPONENT=git-url#ref[:folder,folder]')
    .option('--out <file>', 'write the catalog there and print a summary (default: print the catalog)')
    .addOption(formatOption())
    .action(async (options: Options) => {
      const { describeSummary, summarizeCatalog } = await import('../../upstream/catalog-summary');
      const { generateCatalog } = await import('../../upstream/generate-catalog');
      const { requestCatalog } = await import('../../upstream/request-catalog');
      const { saveCatalog } = await import('../../upstream/save-catalog');
      const { mirrorsIn } = await import('../../upstream/source');
      const { formatRecords } = await import('../../util/text');
      const mirrors = { ...mirrorsIn(process.env), ...(options.upstream && { upstream: options.upstream }) };
      const release = options.release || process.env.KUBEFLOW_RELEASE;
      const catalog = await generateCatalog(await requestCatalog(release, mirrors, options.source));
      const [text, summary] = [formatRecords(catalog, 'objects'), summarizeCatalog(catalog)];
      if (summary.roles.missing.length > 0) process.exitCode = EXIT.findings;
      if (options.out) {
        await saveCatalog(options.out, text);
        report(options, { file: options.out, ...summary }, describeSummary);
      } else {
        process.stdout.write(text);
        process.stderr.write(describeSummary(summary));
      }
    });
}
