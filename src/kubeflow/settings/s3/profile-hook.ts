import { type Edit, patch, requireKeys, setEnv } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { followSettings } from '../shared/profile-hook';
import { PROFILE_PLACEHOLDER, PROFILE_SECRET, profileConfigMaps } from './profile-objects';
import type { S3Settings } from './props';

/** It holds no key: Metacontroller sends the Secrets that `customize` asks for, again whenever they change. */
const program = (
  namespace: string,
): string => `"""Metacontroller hooks that give each profile its Pipelines settings for an external S3 bucket."""
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SETTINGS = json.loads(Path(__file__).with_name("settings.json").read_text())


def references(profile):
    credentials = SETTINGS["byProfile"].get(profile, SETTINGS.get("shared"))
    if not credentials:
        return {}
    return {"accesskey": credentials["accessKeyId"], "secretkey": credentials["secretAccessKey"]}


def customize(request):
    names = sorted({ref["name"] for ref in references(request["parent"]["metadata"]["name"]).values()})
    rule = {"apiVersion": "v1", "resource": "secrets", "namespace": "${namespace}", "names": names}
    return {"relatedResources": [rule] if names else []}


def sync(request):
    profile = request["object"]["metadata"]["name"]

    def attachment(kind, name, data, **metadata):
        return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": profile, **metadata}, "data": data}

    config_maps = json.loads(json.dumps(SETTINGS["configMaps"]).replace("${PROFILE_PLACEHOLDER}", profile))
    attachments = [attachment("ConfigMap", **config_map) for config_map in config_maps]
    related = (request.get("related") or {}).get("Secret.v1", {})
    secrets = {secret["metadata"]["name"]: secret["data"] for secret in related.values()}
    data = {key: secrets[ref["name"]][ref["key"]] for key, ref in references(profile).items()}
    if data:
        attachments.append(attachment("Secret", "${PROFILE_SECRET}", data))
    return {"attachments": attachments}


class Hooks(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        hook = customize if self.path.startswith("/customize") else sync
        try:
            body = json.dumps(hook(request)).encode()
        except KeyError as missing:
            # Metacontroller then changes nothing, and tries again.
            self.send_error(503, f"the Secret or key {missing} is missing")
            return
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    ThreadingHTTPServer(("", 8080), Hooks).serve_forever()
`;

/** Upstream's hook has the bucket and the bundled store written into it, so the same Deployment runs ours instead. */
export function* replaceProfileHook(release: Release, s3: S3Settings): Iterable<Edit> {
  const configMaps = profileConfigMaps(s3, release.role('pipelines.metadataService').facts);
  const settings = `${JSON.stringify({ byProfile: {}, ...s3.profileCredentials, configMaps }, undefined, 2)}\n`;
  const [code, deployment] = [release.role('pipelines.profileHookCode'), release.role('pipelines.profileHook')];
  requireKeys(code, ['sync.py']);
  yield patch(code, { data: { 'sync.py': program(deployment.facts.namespace!), 'settings.json': settings } });

  const unused = [
    'AWS_ENDPOINT_URL',
    'AWS_REGION',
    'AWS_ACCESS_KEY_ID',
    'AWS_SECRET_ACCESS_KEY',
    'S3_ENDPOINT_URL',
    'OBJECT_STORE_HOST',
  ];
  yield setEnv(deployment, Object.fromEntries(unused.map((name) => [name, null])));
  yield* followSettings(release, 'customize', settings, ['secrets', 'configmaps']);
}
