import type { Command } from 'commander';
import type { FirstLogin } from '../../cluster/bootstrap/secrets';
import type { Status } from '../../cluster/status';
import { bullets, changeCommand, type ChangeOptions, tell } from '../cluster-options';
import { EXIT, report } from '../report';

interface Options extends ChangeOptions {
  readonly wait?: boolean;
  readonly force?: boolean;
}

const INTERRUPTS = ['SIGINT', 'SIGTERM'] as const;

export function bootstrapCommand(program: Command): void {
  changeCommand(program, 'bootstrap', 'check the cluster, then add the credentials, the health gate and the root')
    .option('--wait', 'follow the waves until every Application is Synced and Healthy')
    .option('--force', 'go on although the cluster looks unsupported or unfit, or already has a component')
    .action(bootstrap);
}

async function bootstrap(dist: string, options: Options): Promise<void> {
  const { openTarget } = await import('../../cluster/target');
  const { planBootstrap } = await import('../../cluster/bootstrap');
  const { mirrorsIn } = await import('../../upstream/source');
  const { confirm } = await import('../ask');
  const target = await openTarget(dist, options);
  const say = (text: string): void => void (options.format === 'json' ? process.stderr : process.stdout).write(text);

  const logins: FirstLogin[] = [];
  const login = (first: FirstLogin): void => {
    logins.push(first);
    if (options.format !== 'json')
      say(`\nFirst login, shown only this once:\n  user:     ${first.email}\n  password: ${first.password}\n\n`);
  };
  const mirrors = mirrorsIn(process.env);
  const { problems, warnings, awaited, steps } = await planBootstrap(
    target,
    { mirrors, force: options.force, timeoutMs: options.timeout * 1000 },
    { login, note: tell },
  );
  const descriptions = steps.map(({ description }) => description);
  say(
    `Context: ${target.hub.context}${target.cluster === target.hub ? '' : `, installing into ${target.cluster.context}`}\n`,
  );
  if (warnings.length > 0) say(`Warnings:\n${bullets(warnings)}`);
  if (awaited.length > 0) say(`Pods will wait until you create these Secrets:\n${bullets(awaited)}`);
  if (problems.length > 0) say(`Nothing was changed, because:\n${bullets(problems)}`);
  else
    say(steps.length > 0 ? `${options.dryRun ? 'Would' : 'Will'}:\n${bullets(descriptions)}` : 'Nothing to change.\n');

  const done: string[] = [];
  let status: Status | undefined;
  // Also after a failure or an interrupt: a password that is in the cluster must reach the user.
  const finish = (): void =>
    report(
      options,
      { context: target.hub.context, problems, warnings, awaited, steps: descriptions, done, logins, status },
      () => '',
    );
  const interrupted = (signal: NodeJS.Signals): void => {
    finish();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.once(signal, interrupted);
  try {
    if (problems.length > 0 || options.dryRun) return;
    if (steps.length > 0) await confirm(options.yes);
    for (const step of steps) {
      await step.apply();
      done.push(step.description);
      tell(`Done: ${step.description}`);
    }
    if (!options.wait) return say('Argo CD takes it from here. Follow it with "cdk8s-kubeflow status".\n');

    const { followWaves } = await import('../../cluster/status/follow');
    const { statusOf } = await import('../../cluster/status');
    const { describeStatus } = await import('../../cluster/status/describe');
    const isReady = await followWaves(target, Date.now() + options.timeout * 1000, tell);
    status = await statusOf(target, mirrors);
    say(`\n${describeStatus(status)}`);
    if (!isReady) process.exitCode = EXIT.findings;
  } finally {
    for (const signal of INTERRUPTS) process.off(signal, interrupted);
    finish();
    if (problems.length > 0) process.exitCode = EXIT.findings;
  }
}
