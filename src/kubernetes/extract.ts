import { nonEmpty, sortedUnique } from '../util/collections';
import { claimSource } from './claim-source';
import { fieldsToOmit } from './controller-fields';
import { type CrdFacts, type ObjectFacts, type Port, WAIVER_PREFIX, type WebhookFacts } from './facts';
import { guardFacts } from './guards';
import { CRD, declaredId, groupKindOf, makeKey, type ObjectId } from './identity';
import { type Labels, listAt, type Manifest, recordAt, textAt, valueAt } from './manifest';
import { podFacts, podTemplatePath } from './pods';
import { providedBy, referencesOf } from './references';
import { Scopes, WEBHOOK_CONFIGURATIONS } from './scopes';

/** The one reader of objects: it serves catalogs, users' objects and patches alike. */
export function extractFacts(id: ObjectId, manifest: Manifest): ObjectFacts {
  const groupKind = groupKindOf(id);
  const templatePath = podTemplatePath(id);
  const replicas = valueAt(manifest, 'spec', 'replicas');
  const maxReplicas = id.kind === 'HorizontalPodAutoscaler' && valueAt(manifest, 'spec', 'maxReplicas');
  const selectsPods = templatePath !== undefined || id.kind === 'PodDisruptionBudget';
  const selectorPath = groupKind === 'Service' ? ['selector'] : selectsPods ? ['selector', 'matchLabels'] : undefined;
  return {
    group: id.group,
    kind: id.kind,
    namespace: id.namespace,
    name: id.name,
    version: manifest.apiVersion.slice(manifest.apiVersion.indexOf('/') + 1),
    bytes: Buffer.byteLength(JSON.stringify(manifest)),
    labels: recordAt(manifest, 'metadata', 'labels'),
    annotations: keptAnnotations(manifest),
    references: nonEmpty(referencesOf(id, manifest)),
    provides: nonEmpty(providedBy(id, manifest)),
    keys: groupKind === 'ConfigMap' || groupKind === 'Secret' ? dataKeys(manifest) : undefined,
    filledFrom: groupKind === 'PersistentVolumeClaim' ? claimSource(manifest) : undefined,
    replicas: typeof replicas === 'number' ? replicas : undefined,
    maxReplicas: typeof maxReplicas === 'number' ? maxReplicas : undefined,
    selector: selectorPath && recordAt(manifest, 'spec', ...selectorPath),
    targetPorts: groupKind === 'Service' ? targetPorts(manifest) : undefined,
    guard: guardFacts(id, manifest),
    pod: templatePath && podFacts(valueAt(manifest, ...templatePath)),
    webhooks: WEBHOOK_CONFIGURATIONS.includes(groupKind) ? listAt(manifest, 'webhooks').map(webhookFacts) : undefined,
    crd: groupKind === CRD ? crdFacts(manifest) : undefined,
    omit: nonEmpty(fieldsToOmit(id, manifest)),
  };
}

/** The kinds that the CRDs among `manifests` define. */
export function definedKinds(manifests: readonly Manifest[]): CrdFacts[] {
  return manifests.filter((manifest) => groupKindOf(declaredId(manifest)) === CRD).map(crdFacts);
}

export function scopesOf(manifests: readonly Manifest[]): Scopes {
  return new Scopes(definedKinds(manifests));
}

function keptAnnotations(manifest: Manifest): Labels | undefined {
  const entries = Object.entries(recordAt(manifest, 'metadata', 'annotations') ?? {});
  const own = entries.filter(
    ([key]) => /^(argocd\.argoproj\.io\/|helm\.sh\/hook)/.test(key) || key.startsWith(WAIVER_PREFIX),
  );
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}

function dataKeys(manifest: Manifest): readonly string[] | undefined {
  const fields = ['data', 'stringData', 'binaryData'];
  return nonEmpty(sortedUnique(fields.flatMap((field) => Object.keys(recordAt(manifest, field) ?? {}))));
}

function targetPorts({ spec }: Manifest): Record<string, Port> | undefined {
  const ports = listAt(spec, 'ports').map((each) => {
    const port = valueAt(each, 'port');
    return [String(port), (valueAt(each, 'targetPort') ?? port) as Port] as const;
  });
  return ports.length > 0 ? Object.fromEntries(ports) : undefined;
}

const servicePort = (clientConfig: unknown): number | undefined =>
  Number(valueAt(clientConfig, 'service', 'port')) || undefined;

function serviceKey(clientConfig: unknown): string | undefined {
  const name = textAt(clientConfig, 'service', 'name');
  return name && makeKey('Service', textAt(clientConfig, 'service', 'namespace'), name);
}

function webhookFacts(webhook: unknown): WebhookFacts {
  const writes = listAt(webhook, 'rules').filter((rule) =>
    listAt(rule, 'operations').some((operation) => ['CREATE', 'UPDATE', '*'].includes(String(operation))),
  );
  const resources = writes.flatMap((rule) =>
    listAt(rule, 'apiGroups').flatMap((group) =>
      listAt(rule, 'resources')
        .map((resource) => (resource === '*/*' ? '*' : String(resource)))
        .filter((resource) => !resource.includes('/'))
        .map((resource) => `${String(group)}/${resource}`),
    ),
  );
  return {
    name: textAt(webhook, 'name') ?? '',
    service: serviceKey(valueAt(webhook, 'clientConfig')),
    port: servicePort(valueAt(webhook, 'clientConfig')),
    resources: sortedUnique(resources),
    failsOpen: textAt(webhook, 'failurePolicy') === 'Ignore' || undefined,
    namespaceSelector: recordAt<never>(webhook, 'namespaceSelector'),
    objectSelector: recordAt<never>(webhook, 'objectSelector'),
  };
}

function crdFacts(manifest: Manifest): CrdFacts {
  const spec = manifest.spec;
  const converter = valueAt(spec, 'conversion', 'webhook', 'clientConfig');
  const versionsWith = (flag: string): string[] =>
    listAt(spec, 'versions').flatMap((version) =>
      valueAt(version, flag) === true ? (textAt(version, 'name') ?? []) : [],
    );
  return {
    defines: `${textAt(spec, 'names', 'kind')}.${textAt(spec, 'group')}`,
    plural: textAt(spec, 'names', 'plural') ?? '',
    namespaced: textAt(spec, 'scope') !== 'Cluster',
    served: versionsWith('served'),
    storage: versionsWith('storage')[0],
    conversionService: serviceKey(converter),
    conversionPort: servicePort(converter),
  };
}
