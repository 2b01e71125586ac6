import { z } from 'zod';

/** Addresses of Azure Blob Storage and Data Lake, which speak neither S3's protocol nor Google's. */
const AZURE_BLOB =
  /^(wasbs?|abfss?|az|azblob):|\.(blob|dfs)\.(core\.(windows\.net|usgovcloudapi\.net|chinacloudapi\.cn)|storage\.azure\.net)\b/i;

export const notAzureBlob = z.string().refine((text) => !AZURE_BLOB.test(text), {
  error: 'this is Azure Blob Storage, which Pipelines cannot use. Keep the bundled store, or use S3',
  abort: true,
});

export const bucketSchema = notAzureBlob.regex(
  /^[a-z\d][a-z\d-]{1,61}[a-z\d]$/,
  'use a bucket name alone: 3 to 63 lower-case letters, digits and "-". The Pipelines UI refuses a dot',
);
