import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { writeFiles } from '../support/diff';
import { git } from '../support/git';
import { ROOT } from '../support/process';
import { toolPath } from '../support/tools';

const FOLDER = join(ROOT, '.github/workflows');
const review: any = load(readFileSync(join(FOLDER, 'review.yaml'), 'utf8'));

/** Runs a step's script as GitHub does, with a shell script in place of each of `programs`. */
function runStep(name: string, cwd: string, programs: Record<string, string> = {}, env: object = {}) {
  const step = Object.values<any>(review.jobs)
    .flatMap(({ steps }) => steps)
    .find((each) => each.name === name);
  const bin = writeFiles(Object.entries(programs).map(([program, script]) => [program, `#!/bin/sh\n${script}\n`]));
  for (const program of Object.keys(programs)) chmodSync(join(bin, program), 0o755);
  return spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], {
    cwd,
    encoding: 'utf8',
    env: { PATH: `${bin}:${process.env.PATH}`, ...step.env, ...env },
  });
}

test('every workflow passes actionlint', () => {
  const files = readdirSync(FOLDER).map((name) => join(FOLDER, name));
  expect(spawnSync(toolPath('actionlint'), files, { cwd: ROOT, encoding: 'utf8' })).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test("the job that runs a pull request's code cannot write, and the one that can runs none of it", () => {
  expect([Object.keys(review.on), review.permissions]).toEqual([['pull_request'], {}]);
  expect(review.jobs.review.permissions).toEqual({ contents: 'read' });
  expect(review.jobs.comment.permissions).toEqual({ 'pull-requests': 'write' });
  expect(JSON.stringify(review.jobs.comment.steps)).not.toMatch(/checkout|np[mx] /);
  const scripts = Object.values<any>(review.jobs).flatMap(({ steps }) => steps.map(({ run = '' }) => run));
  expect(scripts.join()).not.toContain('${{');
});

test.each([
  ['a fresh folder', {}, 0],
  ['a changed file', { 'dist/a.yaml': 'two' }, 1],
  ['an untracked file', { 'dist/new/b.yaml': '' }, 1],
  ['an ignored file', { 'dist/secret.yaml': '' }, 1],
  ['a change elsewhere', { 'other.txt': '' }, 0],
])('the test for a stale dist/, on %s', (_, written, status) => {
  const repo = writeFiles(Object.entries({ 'dist/a.yaml': 'one', '.gitignore': 'secret*' }));
  for (const args of [['init'], ['add', '.'], ['commit', '--message', 'First']]) git(repo, args);
  expect(runStep('Fail on a stale dist/', writeFiles(Object.entries<string>(written), repo)).status).toBe(status);
});

test.each([
  ['echo report', 0, 'report\ndangers=0\n'],
  ['echo report; exit 1', 0, 'report\ndangers=1\n'],
  ['exit 1', 2, ''],
  ['exit 2', 2, ''],
])('the diff step, when the command does "%s"', (npx, status, written) => {
  const dir = writeFiles([['out', '']]);
  const env = { RUNNER_TEMP: dir, GITHUB_STEP_SUMMARY: 'out', GITHUB_OUTPUT: 'out' };
  expect(runStep('Diff', dir, { npx }, env).status).toBe(status);
  expect(readFileSync(join(dir, 'out'), 'utf8')).toBe(written);
});

test.each([
  ['no record', undefined, 0, 1],
  ['a record that covers them', '{}', 0, 0],
  ['a record from before one of them', '{}', 1, 1],
])('dangers with %s', (_, record, exit, status) => {
  const dir = writeFiles(record ? [['accepted.json', record]] : []);
  const npx = `[ "$5 $6" = "--accepted $RUNNER_TEMP/accepted.json" ] && exit ${exit}`;
  expect(runStep('Fail on a danger', dir, { npx }, { RUNNER_TEMP: dir }).status).toBe(status);
});

test.each([
  [1, 0],
  [2, 1],
])('dangers are recorded only as the label is set; a diff that exits %d gives %d', (exit, status) => {
  const step = review.jobs.review.steps.find(({ id }: any) => id === 'record');
  expect(step.if).toContain("github.event.action == 'labeled' && github.event.label.name == 'dangers-accepted'");
  const dir = writeFiles([]);
  expect(runStep(step.name, dir, { npx: `echo report; exit ${exit}` }, { RUNNER_TEMP: dir }).status).toBe(status);
  expect(readFileSync(join(dir, 'accepted.json'), 'utf8')).toBe('report\n');
});

test.each([
  ['', 'POST repos/team/platform/issues/7/comments'],
  ['42', 'PATCH repos/team/platform/issues/comments/42'],
])('with the earlier comment "%s", the last step sends %s', (earlier, request) => {
  const gh = `case "$2" in --paginate) printf '${earlier}';; *) echo "$4 $5"; cat comment.md;; esac`;
  const env = { GITHUB_REPOSITORY: 'team/platform', NUMBER: '7', COMMIT: 'abc' };
  const { stdout } = runStep('Post or update the comment', writeFiles([['diff.md', '$(report)\n']]), { gh }, env);
  expect(stdout).toBe(`${request}\n<!-- cdk8s-kubeflow diff -->\n$(report)\n\nAs of abc.\n`);
});
