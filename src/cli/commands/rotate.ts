import type { Command } from 'commander';
import type { FirstLogin } from '../../cluster/generated-values';
import { messageOf, UserError } from '../../util/errors';
import { bullets, changeCommand, type ChangeOptions, tell } from '../cluster-options';
import { report } from '../report';

export function rotateCommand(program: Command): void {
  const command = changeCommand(
    program,
    'rotate <name>',
    "change a generated Secret or a user's password, in its server too, and restart what reads it; " +
      'for a Secret that you provide, spread the change that you made',
  ).action(rotate);
  command.registeredArguments[0]!.description = "a Secret's name or namespace/name, or a user's address";
}

async function rotate(name: string, dist: string, options: ChangeOptions): Promise<void> {
  const { openTarget } = await import('../../cluster/target');
  const { planRotation } = await import('../../cluster/rotate');
  const { confirm } = await import('../ask');
  const target = await openTarget(dist, options);
  const { context } = target.cluster;
  const say = (text: string): void => void (options.format === 'json' ? process.stderr : process.stdout).write(text);

  const logins: FirstLogin[] = [];
  const onLogin = (login: FirstLogin): void => {
    logins.push(login);
    if (options.format !== 'json')
      say(`\nNew login, shown only this once:\n  user:     ${login.email}\n  password: ${login.password}\n\n`);
  };
  const { steps, ...rotation } = await planRotation(target, name, { timeoutMs: options.timeout * 1000, onLogin });
  const descriptions = steps.map(({ description }) => description);
  say(`Context: ${context}\n`);
  if (rotation.resumed) say('An earlier run was interrupted. This one finishes it.\n');
  if (!rotation.generated) say(`The Secret ${rotation.secret} is not generated, and stays as it is.\n`);
  say(
    steps.length > 0
      ? `${options.dryRun ? 'Would' : 'Will'}:\n${bullets(descriptions)}`
      : 'No workload reads it as it starts, so there is nothing to restart.\n',
  );

  const done: string[] = [];
  try {
    if (options.dryRun || steps.length === 0) return;
    await confirm(options.yes);
    for (const step of steps) {
      await step.apply().catch((error: unknown) => {
        throw new UserError(`${messageOf(error)}\nThe rotation is not finished. Run the same command again to go on.`);
      });
      done.push(step.description);
      tell(`Done: ${step.description}`);
    }
    say(`Rotated ${rotation.secret}.\n`);
  } finally {
    report(options, { context, ...rotation, steps: descriptions, done, logins }, () => '');
  }
}
