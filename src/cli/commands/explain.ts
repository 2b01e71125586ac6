import type { Command } from 'commander';
import { formatOption, type FormatOptions, report } from '../report';

export function explainCommand(program: Command): void {
  program
    .command('explain')
    .description(
      "show an object's component, layer and wave, the reasons for that wave, and its patches; of a Secret, who reads it",
    )
    .argument('<object>', "name, Kind/name, Kind/namespace/name, or a user's address")
    .option('--dist <dir>', 'the synthesized folder', 'dist')
    .addOption(formatOption())
    .action(async (query: string, options: FormatOptions & { readonly dist: string }) => {
      const { readPlan } = await import('../../dist/plan');
      const { explain } = await import('../../review/explain/explain');
      const { explainSecrets } = await import('../../review/explain/secrets');
      const { describeExplanation, describeSecret } = await import('../../review/explain/describe');
      const plan = readPlan(options.dist);
      const [objects, secrets] = [explain(plan, query), explainSecrets(plan, query)];
      report(options, { objects, secrets }, () =>
        [...objects.map(describeExplanation), ...secrets.map(describeSecret)].join('\n'),
      );
    });
}
