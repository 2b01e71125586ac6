import type { Construct } from 'constructs';
import { z } from 'zod';
import { argoCdSchema } from '../argocd/settings';
import { toYaml } from '../kubernetes/yaml';
import type { SourcedApplication } from '../plan/platform';
import { innerPath, validate } from '../util/validate';
import {
  platformSettings,
  SourceApplication,
  type SourceApplicationProps,
  sourceApplicationShape,
} from './source-application';

/** A folder of a Git repository. */
export interface GitFolder {
  /** From the top of the repository. */
  readonly path: string;
  /** @default - the platform's repository */
  readonly repoUrl?: string;
  /** @default - the platform's revision in its own repository; in another it must be given */
  readonly revision?: string;
}

/** A chart of a Helm repository. */
export interface PublishedChart {
  /** An `https://` URL, or an OCI registry's host and path with no scheme. */
  readonly repoUrl: string;
  readonly name: string;
  readonly version: string;
}

export interface HelmApplicationProps extends SourceApplicationProps {
  readonly chart: PublishedChart | GitFolder;
  /**
   * They are written to Git, so they must hold no secret.
   * @default - the chart's own
   */
  readonly values?: Readonly<Record<string, unknown>>;
}

export interface FolderApplicationProps extends SourceApplicationProps {
  readonly source: GitFolder;
}

const gitFolderSchema = z
  .strictObject({
    path: innerPath,
    repoUrl: argoCdSchema.shape.repoUrl.optional(),
    revision: z.string().min(1).optional(),
  })
  .refine(({ repoUrl, revision }) => !repoUrl || revision, {
    path: ['revision'],
    error: 'name the tag, commit or branch of that repository',
  });

const publishedChartSchema = z.strictObject({
  repoUrl: z.string().regex(/^(https?:\/\/)?[^\s/@:]+(:\d+)?(\/\S*)?$/, 'use a URL with no credentials, and no oci://'),
  name: z.string().min(1),
  version: z.string().min(1),
});

export const chartSchema = z.union(
  [publishedChartSchema, gitFolderSchema],
  'use { repoUrl, name, version } or { path }, with no credentials in the URL',
);
export const valuesSchema = z.record(z.string(), z.unknown());

const helmSchema = z.strictObject({ ...sourceApplicationShape, chart: chartSchema, values: valuesSchema.optional() });
const folderSchema = z.strictObject({ ...sourceApplicationShape, source: gitFolderSchema });

type Located = Pick<SourcedApplication, 'appPath' | 'spec'>;

function locate(scope: Construct, id: string, from: PublishedChart | GitFolder, options?: object): Located {
  const argocd = platformSettings(scope, id);
  const repoURL = from.repoUrl ?? argocd.repoUrl;
  const [appPath, where] =
    'path' in from
      ? [from.path, { path: from.path, targetRevision: from.revision ?? argocd.revision }]
      : [from.name, { chart: from.name, targetRevision: from.version }];
  return { appPath, spec: { sources: [{ repoURL, ...where, ...options }] } };
}

/** A Helm chart. Its id is also the name of the release. */
export class HelmApplication extends SourceApplication {
  constructor(scope: Construct, id: string, props: HelmApplicationProps) {
    const { chart, values = {}, ...rest } = validate(helmSchema, props, `The props of ${id} are not valid`);
    // As text, since an apply would drop the nulls that unset a chart's defaults.
    const options = Object.keys(values).length > 0 ? { helm: { values: toYaml(values) } } : undefined;
    super(scope, id, rest, locate(scope, id, chart, options));
  }
}

/** A folder with a `kustomization.yaml`. */
export class KustomizeApplication extends SourceApplication {
  constructor(scope: Construct, id: string, props: FolderApplicationProps) {
    const { source, ...rest } = validate(folderSchema, props, `The props of ${id} are not valid`);
    super(scope, id, rest, locate(scope, id, source));
  }
}

/** The plain manifests in a folder and below it. */
export class DirectoryApplication extends SourceApplication {
  constructor(scope: Construct, id: string, props: FolderApplicationProps) {
    const { source, ...rest } = validate(folderSchema, props, `The props of ${id} are not valid`);
    super(scope, id, rest, locate(scope, id, source, { directory: { recurse: true } }));
  }
}
