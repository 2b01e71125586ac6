import { textAt, valueAt } from '../manifest';
import {
  type Constraint,
  type Constraints,
  type Fault,
  type Fields,
  isSet,
  itemsOf,
  must,
  setAmong,
} from './constraint';
import { ABSOLUTE_PATH, between, both, DNS_LABEL, DNS_NAME, oneOf, PORT, text } from './forms';

const RBAC = 'rbac.authorization.k8s.io';
const PLAIN_QUOTAS =
  'pods|services(\\.(nodeports|loadbalancers))?|secrets|configmaps|persistentvolumeclaims|replicationcontrollers|resourcequotas';
const QUOTA = new RegExp(
  `/|^(((requests|limits)\\.)?(cpu|memory|ephemeral-storage)|(requests\\.)?(storage|hugepages-.+)|${PLAIN_QUOTAS})$`,
);

const WEBHOOK: Constraint = {
  required: ['name', 'clientConfig', 'sideEffects', 'admissionReviewVersions'],
  forms: {
    name: both(
      DNS_NAME,
      text('a name with at least two dots', (name) => name.split('.').length > 2),
    ),
    sideEffects: oneOf('None', 'NoneOnDryRun'),
    failurePolicy: oneOf('Fail', 'Ignore'),
    matchPolicy: oneOf('Exact', 'Equivalent'),
    reinvocationPolicy: oneOf('Never', 'IfNeeded'),
    timeoutSeconds: between(1, 30),
  },
};
const CLIENT: Constraint = {
  either: ['url', 'service'],
  forms: { url: text('an https:// address', (url) => /^https:\/\//i.test(url)) },
};
const SERVICE: Constraint = { required: ['name', 'namespace'], forms: { port: PORT, path: ABSOLUTE_PATH } };

function* crdFaults(crd: Fields): Generator<Fault> {
  const [plural, group] = [textAt(crd, 'spec', 'names', 'plural'), textAt(crd, 'spec', 'group')];
  if (plural && group && textAt(crd, 'metadata', 'name') !== `${plural}.${group}`)
    yield* must('metadata.name', `${plural}.${group}`);
  const versions = itemsOf(crd, 'spec', 'versions');
  if (versions.length > 0 && versions.filter(([, { storage }]) => storage).length !== 1)
    yield ['spec.versions', 'must have exactly one version with storage: true'];
  for (const [path, version] of versions) {
    const schema = valueAt(version, 'schema', 'openAPIV3Schema');
    if (!schema) yield [`${path}.schema.openAPIV3Schema`, 'is required'];
    else yield* untypedFields(schema, `${path}.schema.openAPIV3Schema`);
  }
}

/** A CRD's schema must give every field a type. */
function* untypedFields(schema: unknown, path: string): Generator<Fault> {
  const [type, items] = [valueAt(schema, 'type'), valueAt(schema, 'items')];
  if (
    !type &&
    !valueAt(schema, 'x-kubernetes-int-or-string') &&
    !valueAt(schema, 'x-kubernetes-preserve-unknown-fields')
  )
    yield [`${path}.type`, 'is required'];
  if (type) yield* must(`${path}.type`, SCHEMA_TYPE(type));
  if (items) yield* untypedFields(items, `${path}.items`);
  else if (type === 'array') yield [`${path}.items`, 'is required'];
  for (const [name, inner] of Object.entries(valueAt(schema, 'properties') ?? {}))
    yield* untypedFields(inner, `${path}.properties.${name}`);
}

const SCHEMA_TYPE = oneOf('object', 'array', 'string', 'integer', 'number', 'boolean');

export const CONTROL: Constraints = {
  'rbac.v1.PolicyRule': {
    required: ['verbs'],
    *also(rule) {
      const named = setAmong(rule, ['apiGroups', 'resources']);
      if (isSet(rule.nonResourceURLs) ? named.length > 0 : named.length < 2)
        yield ['', 'must have either apiGroups and resources, or nonResourceURLs. The core group is ""'];
    },
  },
  'rbac.v1.Role': {
    *also(role) {
      for (const [path, { nonResourceURLs }] of itemsOf(role, 'rules'))
        if (isSet(nonResourceURLs)) yield [`${path}.nonResourceURLs`, 'is only for a ClusterRole'];
    },
  },
  'rbac.v1.AggregationRule': { required: ['clusterRoleSelectors'] },
  'rbac.v1.RoleBinding': { required: ['roleRef'] },
  'rbac.v1.ClusterRoleBinding': {
    required: ['roleRef'],
    *also(binding) {
      if (textAt(binding, 'roleRef', 'kind') === 'Role') yield* must('roleRef.kind', 'ClusterRole');
      for (const [path, { kind, namespace }] of itemsOf(binding, 'subjects'))
        if (kind === 'ServiceAccount' && !namespace) yield [`${path}.namespace`, 'is required'];
    },
  },
  'rbac.v1.RoleRef': {
    required: ['kind', 'name'],
    forms: { kind: oneOf('Role', 'ClusterRole'), apiGroup: oneOf(RBAC) },
  },
  'rbac.v1.Subject': {
    required: ['kind', 'name'],
    forms: { kind: oneOf('ServiceAccount', 'User', 'Group') },
    *also({ kind, name, apiGroup }) {
      const isAccount = kind === 'ServiceAccount';
      if (isAccount && name) yield* must('name', DNS_NAME(name));
      if (apiGroup && (isAccount || apiGroup !== RBAC)) yield* must('apiGroup', isAccount ? 'left out' : RBAC);
    },
  },
  'core.v1.ResourceQuotaSpec': {
    *also({ hard }) {
      for (const name of Object.keys(hard ?? {}))
        if (!QUOTA.test(name)) yield [`hard.${name}`, 'is nothing that a quota can limit'];
    },
  },
  'admissionregistration.v1.MutatingWebhookConfiguration': { unique: { webhooks: 'name' } },
  'admissionregistration.v1.ValidatingWebhookConfiguration': { unique: { webhooks: 'name' } },
  'admissionregistration.v1.MutatingWebhook': WEBHOOK,
  'admissionregistration.v1.ValidatingWebhook': WEBHOOK,
  'admissionregistration.v1.WebhookClientConfig': CLIENT,
  'admissionregistration.v1.ServiceReference': SERVICE,
  'admissionregistration.v1.RuleWithOperations': {
    required: ['operations', 'apiGroups', 'apiVersions', 'resources'],
    forms: {
      operations: oneOf('CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*'),
      scope: oneOf('Cluster', 'Namespaced', '*'),
    },
  },
  'apiextensions.v1.CustomResourceDefinition': { required: ['spec'], also: crdFaults },
  'apiextensions.v1.CustomResourceDefinitionSpec': {
    required: ['group', 'names', 'scope', 'versions'],
    forms: {
      group: both(
        DNS_NAME,
        text('a name with a dot', (group) => group.includes('.')),
      ),
      scope: oneOf('Namespaced', 'Cluster'),
    },
    unique: { versions: 'name' },
  },
  'apiextensions.v1.CustomResourceDefinitionNames': {
    required: ['kind', 'plural'],
    forms: { plural: DNS_LABEL, singular: DNS_LABEL, shortNames: DNS_LABEL },
  },
  'apiextensions.v1.CustomResourceDefinitionVersion': { required: ['name'], forms: { name: DNS_LABEL } },
  'apiextensions.v1.WebhookClientConfig': CLIENT,
  'apiextensions.v1.ServiceReference': SERVICE,
};
