import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { toYaml } from '../../src/kubernetes/yaml';
import { check } from '../../src/review/check/check';
import { scratchDir } from './process';

/** A new folder with these files. */
export function folderOf(files: Iterable<readonly [string, string]>): string {
  const folder = scratchDir();
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export const checkObjects = (objects: readonly object[]) => check(folderOf([['all.yaml', toYaml(...objects)]]));

export const object = (apiVersion: string, kind: string, name: string, body: any = {}) => ({
  apiVersion,
  kind,
  ...body,
  metadata: { name, namespace: 'default', ...body.metadata },
});

export const annotated = (base: any, annotations: object) => ({
  ...base,
  metadata: { ...base.metadata, annotations: { ...base.metadata.annotations, ...annotations } },
});

export const inWave = (wave: unknown, base: any) =>
  annotated(base, { 'argocd.argoproj.io/sync-wave': typeof wave === 'number' ? String(wave) : wave });
export const withOptions = (options: string, base: any) =>
  annotated(base, { 'argocd.argoproj.io/sync-options': options });
export const kept = (base: any) => withOptions('Prune=false,Delete=false', base);

export const configMap = (data: object = {}, name = 'settings') => object('v1', 'ConfigMap', name, { data });

export const deployment = (name: string, container: object = {}, pod: object = {}, spec: object = {}) =>
  object('apps/v1', 'Deployment', name, {
    spec: {
      selector: { matchLabels: { app: name } },
      template: {
        metadata: { labels: { app: name } },
        spec: { containers: [{ name, image: 'registry.example.com/app:1', ...container }], ...pod },
      },
      ...spec,
    },
  });

export const service = (name: string) =>
  object('v1', 'Service', name, { spec: { selector: { app: name }, ports: [{ port: 443 }] } });

const WIDGET_SPEC = {
  type: 'object',
  required: ['size', 'shape'],
  properties: {
    size: { type: 'integer', minimum: 1, maximum: 9 },
    shape: { type: 'string', enum: ['round', 'flat'], default: 'round' },
    port: { 'x-kubernetes-int-or-string': true },
    ratio: { type: 'number' },
    code: { type: 'string', pattern: '^[[:lower:]]+-\\d$', maxLength: 8 },
    tags: { type: 'object', additionalProperties: { type: 'string' } },
    parts: { type: 'array', items: { type: 'object', properties: { name: { type: 'string' } } } },
    extra: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  },
};

export function widgetCrd(spec: object = {}, group = 'example.com') {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: WIDGET_SPEC } } };
  return kept(
    object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `widgets.${group}`, {
      spec: {
        group,
        scope: 'Namespaced',
        names: { kind: 'Widget', plural: 'widgets' },
        versions: [
          { name: 'v1', served: true, storage: true, schema },
          { name: 'v1alpha1', served: false, storage: false, schema },
        ],
        ...spec,
      },
    }),
  );
}

export const widget = (spec: object = {}, apiVersion = 'example.com/v1') =>
  object(apiVersion, 'Widget', 'widget', { spec: { size: 1, ...spec } });

export const conversion = (clientConfig: object) => ({
  conversion: {
    strategy: 'Webhook',
    webhook: {
      conversionReviewVersions: ['v1'],
      clientConfig: { service: { namespace: 'default', name: 'converter' }, ...clientConfig },
    },
  },
});

const large = (text: string) => configMap({ text });

/**
 * Objects that the API server refuses, each with the rule that says so, and objects that it takes. The unit tests hold
 * `check` to these verdicts, and the cluster test holds the API server to them. `widgetCrd()` is installed.
 */
export const VERDICTS: [title: string, rule: string | undefined, object: any][] = [
  ['a large object', 'too-large', large('x'.repeat(262_100))],
  ['an object just under the limit', undefined, large('x'.repeat(261_800))],
  ['an object that grows when Go escapes it', 'too-large', large('<'.repeat(45_000))],
  ['a large object, applied server-side', undefined, withOptions('ServerSideApply=true', large('x'.repeat(300_000)))],
  ['a plain Deployment', undefined, deployment('app')],
  [
    'a selector that misses its pods',
    'selector-mismatch',
    deployment('app', {}, {}, { selector: { matchLabels: { app: 'other' } } }),
  ],
  ['a misspelt field', 'unknown-field', deployment('app', {}, {}, { replica: 2 })],
  ['a misspelt field in a list', 'unknown-field', deployment('app', { ports: [{ containerPort: 80, nmae: 'a' }] })],
  ['a field in the wrong case', 'unknown-field', deployment('app', { imagepullpolicy: 'Always' })],
  ['a field named like a built-in of JavaScript', 'unknown-field', deployment('app', { constructor: 'a' })],
  ['a string for a number', 'invalid-value', deployment('app', {}, {}, { replicas: '2' })],
  ['a fraction for an integer', 'invalid-value', deployment('app', {}, {}, { replicas: 1.5 })],
  ['a number for a string', 'invalid-value', deployment('app', { env: [{ name: 'PORT', value: 80 }] })],
  ['a boolean in a ConfigMap', 'invalid-value', configMap({ debug: true })],
  ['a map for a list', 'invalid-value', deployment('app', { env: { name: 'A' } })],
  ['an empty item in a list', 'invalid-value', deployment('app', { env: [null] })],
  ['null for a list', undefined, deployment('app', { env: null })],
  ['quantities', undefined, deployment('app', { resources: { limits: { cpu: 0.5, memory: '1.5Gi' } } })],
  ['no quantity', 'invalid-value', deployment('app', { resources: { limits: { memory: '1GB' } } })],
  ['no base64', 'invalid-value', object('v1', 'ConfigMap', 'bytes', { binaryData: { a: 'not base64' } })],
  ['base64', undefined, object('v1', 'ConfigMap', 'bytes', { binaryData: { a: 'YQ==' } })],
  ['a name with capitals', 'invalid-name', configMap({}, 'Settings')],
  ['a name with a dot', undefined, configMap({}, 'app.settings')],
  ['a Service with a dot', 'invalid-name', service('app.web')],
  ['a Role with a colon', undefined, object('rbac.authorization.k8s.io/v1', 'Role', 'team:Admin')],
  [
    'an address in a label',
    'invalid-name',
    object('v1', 'ConfigMap', 'a', { metadata: { labels: { by: 'admin@example.com' } } }),
  ],
  ['a removed version', 'unknown-kind', object('policy/v1beta1', 'PodDisruptionBudget', 'budget')],
  ['a misspelt kind', 'unknown-kind', object('v1', 'Configmap', 'settings')],
  ['a custom resource', undefined, widget({ port: 'http', ratio: 2, tags: { a: 'b' }, extra: { any: [1] } })],
  ['a misspelt custom field', 'unknown-field', widget({ parts: [{ nam: 'a' }] })],
  ['a misspelt field of custom metadata', 'unknown-field', { ...widget(), metadata: { name: 'a', lables: {} } }],
  ['a custom field of the wrong type', 'invalid-value', widget({ tags: { a: 1 } })],
  ['a value outside an enum', 'invalid-value', widget({ shape: 'square' })],
  ['a value over the maximum', 'invalid-value', widget({ size: 10 })],
  ['a value under the minimum', 'invalid-value', widget({ size: 0 })],
  ['a missing required field', 'invalid-value', widget({ size: undefined })],
  ['a version that is turned off', 'unserved-version', widget({}, 'example.com/v1alpha1')],
  ['a version that does not exist', 'unserved-version', widget({}, 'example.com/v2')],
];
