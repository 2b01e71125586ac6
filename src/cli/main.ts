#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { codeOf, messageOf, UserError } from '../util/errors';
import { PACKAGE_ROOT } from '../util/package-root';
import { bootstrapCommand } from './commands/bootstrap';
import { catalogCommand } from './commands/catalog';
import { checkCommand } from './commands/check';
import { diffCommand } from './commands/diff';
import { explainCommand } from './commands/explain';
import { imagesCommand } from './commands/images';
import { initCommand } from './commands/init';
import { renderCommand } from './commands/render';
import { rotateCommand } from './commands/rotate';
import { statusCommand } from './commands/status';
import { uninstallCommand } from './commands/uninstall';
import { EXIT } from './report';

// Each command loads its own code when it runs, so that --help and the light commands start fast.
const COMMANDS = [
  initCommand,
  renderCommand,
  checkCommand,
  diffCommand,
  explainCommand,
  imagesCommand,
  catalogCommand,
  bootstrapCommand,
  statusCommand,
  rotateCommand,
  uninstallCommand,
];

const { version, description } = require(`${PACKAGE_ROOT}/package.json`) as { version: string; description: string };
const program = new Command('cdk8s-kubeflow').description(description).version(version).exitOverride();
for (const register of COMMANDS) register(program);

// A reader such as `head` may stop early.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? process.exitCode : EXIT.couldNotRun));

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.couldNotRun;
    return;
  }
  const expected = error instanceof UserError || codeOf(error) !== undefined;
  process.stderr.write(`error: ${expected ? messageOf(error) : ((error as Error).stack ?? messageOf(error))}\n`);
  process.exitCode = EXIT.couldNotRun;
});
