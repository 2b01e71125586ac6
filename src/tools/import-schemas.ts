// Run against a cluster without CRDs:
//   kubectl get --raw /openapi/v2 | npx tsx src/tools/import-schemas.ts > imports/kubernetes-schemas.json
import { json } from 'node:stream/consumers';
import { schemasFromOpenApi } from '../kubernetes/schema/from-openapi';

void json(process.stdin).then((document) => {
  const { version, kinds, definitions } = schemasFromOpenApi(document);
  // One line for each entry, so that a Git diff shows what a new Kubernetes changed.
  const lines = (record: object): string =>
    Object.entries(record)
      .map(([name, value]) => `"${name}":${JSON.stringify(value)}`)
      .join(',\n');
  process.stdout.write(
    `{"version":"${version}","kinds":{\n${lines(kinds)}\n},"definitions":{\n${lines(definitions)}\n}}\n`,
  );
});
