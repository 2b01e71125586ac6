// What the profile controller adds at run time, after kubeflow/dashboard's controllers/profile_controller.go.
import { load } from 'js-yaml';
import type { KubeObject, Labels } from '../lab/api';
import { find } from '../support/synth';
import type { Objects } from './objects';

const RBAC = 'rbac.authorization.k8s.io';

/** The objects as they are once the controller has seen every Profile. */
export function reconciled(objects: Objects): KubeObject[] {
  const settings = find(objects, 'ConfigMap', 'profiles-config').data;
  const labelsText = objects.map(({ data }) => data?.['namespace-labels.yaml']).find(Boolean);
  const profiles = objects.filter(({ kind }) => kind === 'Profile');
  const identity = ({ kind, metadata }: KubeObject) => [kind, metadata.namespace, metadata.name].join();
  const rendered = new Set(objects.map(identity));
  return [
    ...objects.map((object) => {
      const { kind, metadata } = object;
      if (kind !== 'Namespace' || !profiles.some((profile) => profile.metadata.name === metadata.name)) return object;
      return { ...object, metadata: { ...metadata, labels: { ...(load(labelsText) as Labels), ...metadata.labels } } };
    }),
    ...profiles.flatMap((profile) => childrenOf(profile, settings)).filter((child) => !rendered.has(identity(child))),
  ];
}

function childrenOf({ metadata: { name: namespace }, spec: { owner } }: KubeObject, settings: Labels): KubeObject[] {
  const object = (apiVersion: string, kind: string, name: string, fields?: object) => ({
    apiVersion,
    kind,
    metadata: { name, namespace },
    ...fields,
  });
  const binding = (name: string, role: string, subject: object) =>
    object(`${RBAC}/v1`, 'RoleBinding', name, {
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
      subjects: [subject],
    });
  const from = (...names: string[]) => [{ source: { principals: names.map((name) => settings[`${name}_PRINCIPAL`]) } }];
  const isOwner = { key: `request.headers[${settings.USERID_HEADER}]`, values: [settings.USERID_PREFIX + owner.name] };
  const rules = [
    { from: from('ISTIO_INGRESS_GATEWAY', 'KFP_UI'), when: [isOwner] },
    { when: [{ key: 'source.namespace', values: [namespace] }] },
    { to: [{ operation: { paths: ['/healthz', '/metrics', '/wait-for-drain'] } }] },
    { from: from('NOTEBOOK_CONTROLLER'), to: [{ operation: { methods: ['GET'], paths: ['*/api/kernels'] } }] },
  ];
  return [
    object('security.istio.io/v1', 'AuthorizationPolicy', 'ns-owner-access-istio', { spec: { rules } }),
    binding('namespaceAdmin', 'kubeflow-admin', owner),
    object('v1', 'ServiceAccount', 'default-editor'),
    binding('default-editor', 'kubeflow-edit', { kind: 'ServiceAccount', name: 'default-editor', namespace }),
  ];
}
