import type { Construct } from 'constructs';
import { z } from 'zod';
import { manifestFilesAt, readAllManifests } from '../../kubernetes/read-manifests';
import { UserError } from '../../util/errors';
import { dnsLabel, validate } from '../../util/validate';
import { ManifestSet } from './manifest-set';

export interface FolderProps {
  /** Relative to the working directory. */
  readonly path: string;
  /**
   * The namespace of objects that name none.
   * @default - the layer's
   */
  readonly namespace?: string;
}

export const folderSchema = z.strictObject({ path: z.string().min(1), namespace: dnsLabel.optional() });

/** The objects of a YAML or JSON file, or of all such files below a folder. */
export class YamlFiles extends ManifestSet {
  constructor(scope: Construct, id: string, props: FolderProps) {
    const { path, namespace } = validate(folderSchema, props, `The props of ${id} are not valid`);
    const files = manifestFilesAt(path);
    const kustomization = files.find((file) => /(^|[/\\])kustomization\.ya?ml$/.test(file));
    if (kustomization) throw new UserError(`${kustomization} is for kustomize. Add its folder as a KustomizeFolder.`);
    super(scope, id, readAllManifests(files, path), namespace);
  }
}
