import { z } from 'zod';
import { patch, setEnv } from '../../upstream/edits';
import { PROFILES_FOLDER } from '../../upstream/repairs/archived-logs';
import { needsOf, type Setting } from '../setting';
import { bucketSchema } from './shared/bucket';
import { actAs, googleAccountSchema } from './shared/cloud-identity';
import { followSettings } from './shared/profile-hook';

export interface GcsProps {
  /** Its name can have no dot or underscore. */
  readonly bucket: string;
  /**
   * The Google service account of the Pipelines UI, which reads the whole bucket. Each profile then needs an `identity`.
   * @default - none: you grant roles straight to the Kubernetes ServiceAccounts
   */
  readonly serviceAccount?: string;
}

const schema = z.strictObject({ bucket: bucketSchema, serviceAccount: googleAccountSchema.optional() }).optional();

/** Upstream's hook stays, as it makes the keys for logs. It has the root written into it, so this edits its answers. */
const ROOT_PROGRAM = `"""Python loads this before the profile hook. It moves each profile's pipeline root to Cloud Storage."""
import json
import os

dumps = json.dumps


def dumps_with_root(value, **options):
    for attachment in value.get("attachments", []) if isinstance(value, dict) else []:
        metadata = attachment["metadata"]
        if metadata["name"] == "kfp-launcher":
            root = f"gs://{os.environ['GCS_BUCKET']}/${PROFILES_FOLDER}/{metadata['namespace']}/v2/artifacts"
            attachment["data"]["defaultPipelineRoot"] = root
    return dumps(value, **options)


json.dumps = dumps_with_root
`;

// The bundled store stays: the API server and the UI's reader of archived logs speak only S3.
export const gcs: Setting<GcsProps, typeof schema> = {
  schema,
  needs: () => needsOf('ignore', ['gcs', true, 'pipelines']),
  *changes({ bucket, serviceAccount }, release) {
    if (!release.has('pipelines')) return;
    yield patch(release.role('pipelines.profileHookCode'), { data: { 'sitecustomize.py': ROOT_PROGRAM } });
    yield setEnv(release.role('pipelines.profileHook'), { PYTHONPATH: '/hooks', GCS_BUCKET: bucket });
    // Not its Secret: the hook sends that back with its resourceVersion, so each update would cause the next.
    yield* followSettings(release, 'sync', bucket, ['configmaps']);

    const ui = release.role('pipelines.ui');
    // The repair ui-guard lets this bucket through.
    yield setEnv(ui, { GCS_BUCKET: bucket });
    if (serviceAccount) yield* actAs(release, ui, { google: serviceAccount });
  },
};
