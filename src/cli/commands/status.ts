import type { Command } from 'commander';
import { clusterCommand, type ClusterOptions } from '../cluster-options';
import { EXIT, report } from '../report';

export function statusCommand(program: Command): void {
  clusterCommand(program, 'status', 'say what the install is waiting for, why, and what to do').action(
    async (dist: string, options: ClusterOptions) => {
      const { openTarget } = await import('../../cluster/target');
      const { statusOf } = await import('../../cluster/status');
      const { describeStatus } = await import('../../cluster/status/describe');
      const { mirrorsIn } = await import('../../upstream/source');
      const status = await statusOf(await openTarget(dist, options), mirrorsIn(process.env));
      report(options, status, describeStatus);
      if (!status.ready) process.exitCode = EXIT.findings;
    },
  );
}
