import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { toYaml } from '../../kubernetes/yaml';
import { messageOf, UserError } from '../../util/errors';
import type { Kubectl } from '../kubectl';
import { type Request, VERBS } from './requests';

const BATCH = 100;
const AT_ONCE = 4;

/** kubectl names the file of each refused object, unless it is the only one. */
const NAMED = /object-(\d+)\.yaml"(?::| for) (?!.*object-\d+\.yaml")(.*)/g;
const UNNAMED =
  /^(?:The \S+ ".*" is invalid|Error from server \((?:Invalid|BadRequest|Forbidden|Conflict|NotFound|RequestEntityTooLarge)\)|The request is invalid|error: (?!You must be logged in))/m;
/** No verdict on the object. */
const CANNOT_ASK =
  /User ".*" cannot \w+ resource|Unable to connect|connection to the server|failed to download openapi|^(Post|Patch|Get) "http|Unauthorized/m;

/** What the API server says to each request that it refuses. Nothing is written. */
export async function refusalsOf(kubectl: Kubectl, requests: readonly Request[]): Promise<Map<Request, string>> {
  const refusals = new Map<Request, string>();
  const limit = pLimit(AT_ONCE);
  const send = async (batch: readonly Request[]): Promise<void> => {
    const output = batch.length > 0 ? await limit(() => errorsFrom(kubectl, batch)) : undefined;
    if (output === undefined) return;
    const named = new Map([...output.matchAll(NAMED)].map(([, at, reason]) => [batch[Number(at)]!, reason!]));
    const failure = [...named.values(), ...(named.size > 0 ? [] : [output])].find((text) => CANNOT_ASK.test(text));
    if (failure || (named.size === 0 && !UNNAMED.test(output))) throw cannotAsk(kubectl, failure ?? output);
    if (batch.length === 1) return void refusals.set(batch[0]!, named.get(batch[0]!) ?? reasonIn(output));
    for (const [request, reason] of named) refusals.set(request, reason);
    // Only a run without errors clears an object.
    const rest = batch.filter((request) => !named.has(request));
    const half = named.size > 0 ? rest.length : Math.ceil(rest.length / 2);
    await Promise.all([send(rest.slice(0, half)), send(rest.slice(half))]);
  };
  const batches = Map.groupBy(requests.entries(), ([at, { verb }]) => `${verb} ${Math.floor(at / BATCH)}`);
  await Promise.all([...batches.values()].map((batch) => send(batch.map(([, request]) => request)))).finally(() =>
    limit.clearQueue(),
  );
  return refusals;
}

async function errorsFrom(kubectl: Kubectl, batch: readonly Request[]): Promise<string | undefined> {
  const folder = mkdtempSync(join(tmpdir(), 'cdk8s-kubeflow-'));
  try {
    batch.forEach(({ manifest }, at) => writeFileSync(join(folder, `object-${at}.yaml`), toYaml(manifest)));
    await kubectl.run([...VERBS[batch[0]!.verb], '--dry-run=server', `--filename=${folder}`]);
    return undefined;
  } catch (error) {
    return messageOf(error)
      .replace(/^kubectl failed: /, '')
      .replace(/^Warning: .*\n/gm, '');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The first line and its bullets. Other lines may print the object. */
const reasonIn = (output: string): string =>
  output
    .split('\n')
    .filter((line, at) => at === 0 || line.startsWith('* '))
    .map((line) => line.replace(/^\* /, '').trim())
    .join(' ');

function cannotAsk({ context }: Kubectl, output: string): UserError {
  return new UserError(
    `Cannot ask ${context} for a dry run: ${output.split('\n').find((line) => CANNOT_ASK.test(line)) ?? reasonIn(output)}\n` +
      'A dry run needs a connection, and the same rights as the write. Use another context, or leave --context out.',
  );
}
