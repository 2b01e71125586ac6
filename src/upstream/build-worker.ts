import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import { messageOf } from '../util/errors';
import { buildAll, type BuildJob } from './build';
import type { BuildReply } from './build-sync';

void buffer(process.stdin)
  .then((input) => buildAll(deserialize(input) as BuildJob[]))
  .then(
    (outputs): BuildReply => ({ outputs }),
    (error: unknown): BuildReply => ({ error: messageOf(error) }),
  )
  .then((reply) => process.stdout.write(serialize(reply)));
