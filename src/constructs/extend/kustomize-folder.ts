import { resolve } from 'node:path';
import type { Construct } from 'constructs';
import { parseManifests } from '../../kubernetes/read-manifests';
import { UserError } from '../../util/errors';
import { validate } from '../../util/validate';
import { ManifestSet } from './manifest-set';
import { runTool } from './run-tool';
import { type FolderProps, folderSchema } from './yaml-files';

/** The objects that a local kustomize folder builds to. Synthesis needs `kustomize` or `kubectl` for it. */
export class KustomizeFolder extends ManifestSet {
  constructor(scope: Construct, id: string, props: FolderProps) {
    const { path, namespace } = validate(folderSchema, props, `The props of ${id} are not valid`);
    const folder = resolve(path);
    const output = runTool('kustomize', ['build', folder], path) ?? runTool('kubectl', ['kustomize', folder], path);
    if (output === undefined)
      throw new UserError(`${id} needs kustomize or kubectl to build ${path}, but neither is on PATH. Install one.`);
    super(scope, id, parseManifests(output, `the build of ${path}`), namespace);
  }
}
