import { tagOf } from '../../kubernetes/image-names';
import { isOlder } from '../../util/versions';
import { deny, type Edit, mainContainer, runsOlderThan, patchContainer, setEnv, whileInstalled } from '../edits';
import type { Shipment, Shipped } from '../shipped';
import type { Repair } from './repair';

/** The first that checks every kind of request, and the source of a copy. Pipelines 2.17 ships it. */
const VERSION = '4.34';

/**
 * It takes the place of upstream's, whose `s3.bucket.create` erases the bucket's policy and retention rule at each
 * start, and whose stored admin key would outlive a change of key. A profile's own policy cannot grant listing or, from
 * the older hooks, deleting; so the bucket's does, to callers with a key only.
 */
const START = `s3() {
  path=$1; shift
  curl -fsS -m 10 -o /dev/null --aws-sigv4 aws:amz:us-east-1:s3 -u "\${AWS_ACCESS_KEY_ID:?}:\${AWS_SECRET_ACCESS_KEY:?}" \\
    -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD' "$@" "http://127.0.0.1:8333/$path"
}
users='"Effect":"Allow","Principal":"arn:aws:iam::*:user/*"'
bucket=arn:aws:s3:::mlpipeline
a='private-artifacts/\${aws:username}/*'
b='private/\${aws:username}/*'
policy=$(cat <<EOF
{"Version":"2012-10-17","Statement":[
{$users,"Action":"s3:ListBucket","Resource":"$bucket","Condition":{"StringLike":{"s3:prefix":["$a","$b","artifacts/*","shared/*"]}}},
{$users,"Action":"s3:ListBucket","Resource":"$bucket","Condition":{"StringEquals":{"s3:RequestMethod":"HEAD"}}},
{$users,"Action":"s3:DeleteObject","Resource":["$bucket/$a","$bucket/$b"]}
]}
EOF
)
for attempt in $(seq 60); do
  if { s3 mlpipeline -I || s3 mlpipeline -X PUT; } &&
    s3 'mlpipeline?policy=' -X PUT -H 'Content-Type: application/json' --data-binary "$policy"; then
    echo 's3.configure -user kubeflow-admin -delete -apply' | /usr/bin/weed shell >/dev/null 2>&1
    touch /tmp/initialization-complete
    exit 0
  fi
  sleep 2
done
exit 1
`;

/** From Pipelines 2.17, the hook would put a policy of its own on the bucket, which lets callers without a key list. */
const HOOK_WITHOUT_POLICY =
  "import sys; sys.path.insert(0, '/hooks'); import sync; sync.s3.put_bucket_policy = lambda **_: None; sync.main()";

export const objectStore: Repair = {
  id: 'object-store',
  components: ['pipelines'],
  reason:
    'SeaweedFS gives objects and keys to callers without a key, and from 4.34 profiles cannot list after a restart',
  source: 'seaweedfs/seaweedfs 7a18c3a16, c61d22761; CVE-2026-54917, CVE-2026-55874',
  edits: (release) => release.installed('pipelines.store').flatMap((store) => [...secured(store, release)]),
};

function* secured(store: Shipped, release: Shipment): Iterable<Edit> {
  const isOld = (image: string): boolean => /\/seaweedfs:/.test(image) && isOlder(tagOf(image), VERSION);
  yield {
    type: 'repair-images',
    relocate: (image) => (isOld(image) ? `ghcr.io/chrislusf/seaweedfs:${VERSION}` : image),
  };
  if (isOld(mainContainer(store).image))
    yield patchContainer(store, { resources: { requests: { cpu: '64m', memory: '256Mi' } } });

  // With these it knows its admin, and so asks for a key, from its first start.
  const { name } = release.role('pipelines.storeLogin').facts;
  yield setEnv(store, {
    AWS_ACCESS_KEY_ID: { name, key: 'accesskey' },
    AWS_SECRET_ACCESS_KEY: { name, key: 'secretkey' },
  });
  yield patchContainer(store, { lifecycle: { postStart: { exec: { command: ['/bin/sh', '-c', START] } } } });
  // Only S3 and IAM ask for a key.
  yield deny(store, 'open-ports', { notPorts: ['8333', '8111'] });

  if (runsOlderThan(release.role('pipelines.api'), '2.17')) return;
  const command = ['python', '-c', HOOK_WITHOUT_POLICY];
  yield whileInstalled(store, patchContainer(release.role('pipelines.profileHook'), { command }));
}
