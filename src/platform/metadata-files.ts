import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, sep } from 'node:path';
import { Construct } from 'constructs';
import { z } from 'zod';
import { type ApplicationMetadata, METADATA_FILE, metadataPattern } from '../argocd/metadata-set';
import { readDocuments } from '../kubernetes/read-manifests';
import { messageOf, UserError } from '../util/errors';
import { readText } from '../util/read-text';
import { dnsLabel, innerPath, validate } from '../util/validate';
import { SourceApplication } from './source-application';

export interface MetadataFilesProps {
  /**
   * The checkout of the platform's repository.
   * @default - the working directory
   */
  readonly checkout?: string;
  /**
   * The folder in it that holds `GROUP/NAME/metadata.yaml`.
   * @default 'apps'
   */
  readonly folder?: string;
}

const propsSchema = z.strictObject({ checkout: z.string().default('.'), folder: innerPath.default('apps') });

const WAVE_ADVICE = 'give it a whole number, such as -1';
const records = z.array(z.record(z.string(), z.unknown()));

// Other keys are the user's own business.
const metadataSchema = z.object({
  name: dnsLabel,
  syncWave: z
    .union(
      [
        z.int(WAVE_ADVICE),
        z
          .string()
          .trim()
          .regex(/^[-+]?\d{1,9}$/, WAVE_ADVICE),
      ],
      WAVE_ADVICE,
    )
    .transform((wave) => Number(wave) || 0),
  namespace: dnsLabel,
  appPath: innerPath,
  spec: z
    .strictObject({ sources: records.min(1), ignoreDifferences: records, syncPolicy: records.element })
    .partial()
    .optional(),
});

class MetadataApplication extends SourceApplication {
  constructor(scope: Construct, { name, syncWave, namespace, appPath, spec }: ApplicationMetadata, pattern: string) {
    super(scope, name, { namespace, wave: syncWave }, { appPath, spec, pattern });
  }
}

/** One Application of a platform for each `apps/GROUP/NAME/metadata.yaml` of its repository. */
export class MetadataFiles extends Construct {
  readonly applications: readonly SourceApplication[];

  constructor(scope: Construct, id: string, props: MetadataFilesProps = {}) {
    super(scope, id);
    const { checkout, folder } = validate(propsSchema, props, `The props of ${id} are not valid`);
    const pattern = metadataPattern(posix.join(folder, '.').replace(/\/$/, ''));
    this.applications = readMetadataFiles(join(checkout, folder)).map(
      (metadata) => new MetadataApplication(this, metadata, pattern),
    );
  }
}

/** Reads `GROUP/NAME/metadata.yaml` below `folder`, and reports the problems of all files at once. */
export function readMetadataFiles(folder: string): ApplicationMetadata[] {
  const exists = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const paths = (exists ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [])
    .filter((path) => /^metadata\.(ya?ml|json)$/i.test(basename(path)))
    .sort();
  if (paths.length === 0) {
    throw new UserError(`There is no ${metadataPattern(folder)}. Add one, or set "checkout" and "folder".`);
  }

  const problems: string[] = [];
  const found = paths.flatMap((path) => {
    const file = join(folder, path);
    const [depth, isNamedRight] = [path.split(sep).length, basename(path) === METADATA_FILE];
    try {
      if (depth === 3 && isNamedRight) return { file, metadata: readMetadata(file) };
      if (depth > 3 && isNamedRight)
        problems.push(`${file} lies too deep, yet Argo CD's pattern would match it. Rename or move it.`);
      else if (describesApplication(file, depth))
        problems.push(`${file} would be left out: Argo CD reads only ${metadataPattern(folder)}. Rename or move it.`);
    } catch (error) {
      problems.push(messageOf(error));
    }
    return [];
  });
  for (const [name, same] of Map.groupBy(found, ({ metadata }) => metadata.name)) {
    if (same.length > 1)
      problems.push(`${same.map(({ file }) => file).join(' and ')} share the name ${name}. Change one.`);
  }
  if (problems.length > 0) throw new UserError(problems.join('\n'));
  return found.map(({ metadata }) => metadata);
}

/** Inside an Application's folder, a file of such a name may be a manifest or a chart's data. */
function describesApplication(file: string, depth: number): boolean {
  const isBesideOne = depth === 3 && existsSync(join(dirname(file), METADATA_FILE));
  return (depth <= 3 && !isBesideOne) || /^[\s{]*"?(appPath|syncWave)\b/m.test(readText(file));
}

function readMetadata(file: string): ApplicationMetadata {
  const documents = readDocuments(file);
  if (documents.length > 1) throw new UserError(`${file} holds several documents. Give each a folder of its own.`);
  return validate(metadataSchema, documents[0] ?? {}, `${file} is not valid`);
}
