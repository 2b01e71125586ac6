import { keyOf } from '../kubernetes/identity';
import type { Manifest } from '../kubernetes/manifest';
import { Scopes } from '../kubernetes/scopes';
import { Interception } from '../ordering/interception';
import { ObjectIndex, type Subject } from '../ordering/object-index';
import type { UserDependency } from '../ordering/order';
import { sortedUnique } from '../util/collections';
import { addedObject, type Model, type ModelObject } from './model';

const API_VERSION = 'admissionregistration.k8s.io/v1';
const COMPONENT = 'mesh-guard';

export const MESH_GUARD_KINDS: readonly string[] = [
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
].map((kind) => `${kind}.admissionregistration.k8s.io`);

/**
 * Without the health gate the layers race, and a pod that beats the sidecar injector runs outside the mesh for good.
 * So each later layer with meshed pods first installs a policy that refuses them until the injector is configured.
 */
export function withMeshGuards(model: Model): Model {
  const external = model.external.flatMap(({ name, objects }) =>
    objects.filter(({ webhooks }) => webhooks).map((facts) => ({ key: keyOf(facts), facts, component: name })),
  );
  const index = new ObjectIndex(model.objects);
  const interception = new Interception(new ObjectIndex<Subject>([...model.objects, ...external]));
  const meshed = index.all.flatMap((workload) => {
    const configuration = interception.injectorOf(workload)?.configuration;
    // An external injector is there already, which leaves only the race with the namespace's label.
    const injector = configuration && index.get(configuration.key);
    const awaited = configuration && (injector ?? index.get(`Namespace/${workload.facts.namespace}`));
    return awaited && awaited.layer.wave < workload.layer.wave && !workload.hook ? [{ workload, injector }] : [];
  });

  const objects: ModelObject[] = [...model.objects];
  const dependencies: UserDependency[] = [...model.dependencies];
  for (const [layer, members] of Map.groupBy(meshed, ({ workload }) => workload.layer)) {
    const namespaces = sortedUnique(members.map(({ workload }) => workload.facts.namespace!));
    const labelled = namespaces.filter(
      (namespace) => index.namespaceLabels(namespace)['istio-injection'] === 'enabled',
    );
    // The policy only has to come before the workloads that the user has not put first on purpose.
    const dependents = members.filter(({ workload }) => workload.pin === undefined).map(({ workload }) => workload.key);
    const guard = guardManifests(
      `${layer.name}-needs-mesh`,
      members[0]!.injector?.facts.name,
      namespaces,
      labelled,
    ).map((manifest) => addedObject(manifest, new Scopes(), { layer, component: COMPONENT, origin: COMPONENT }));
    objects.push(...guard);
    dependencies.push({
      dependents,
      prerequisites: [guard[1]!.key],
      reason: 'this refuses its pods until Istio can inject them',
    });
  }
  return { ...model, objects, dependencies };
}

// Defaults are spelled out, as Argo CD compares these lists whole.
function guardManifests(
  name: string,
  injector: string | undefined,
  namespaces: readonly string[],
  labelled: readonly string[],
): Manifest[] {
  const policy = {
    failurePolicy: 'Fail',
    paramKind: injector && { apiVersion: API_VERSION, kind: 'MutatingWebhookConfiguration' },
    matchConstraints: {
      matchPolicy: 'Equivalent',
      namespaceSelector: {
        matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'In', values: namespaces }],
      },
      objectSelector: { matchExpressions: [{ key: 'sidecar.istio.io/inject', operator: 'NotIn', values: ['false'] }] },
      resourceRules: [
        { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'], scope: '*' },
      ],
    },
    validations: [
      {
        expression: `!(request.namespace in ${JSON.stringify(labelled)}) || 'istio-injection' in namespaceObject.metadata.labels`,
        message: 'the namespace is not labelled for Istio yet, so this pod would run without its sidecar',
      },
    ],
  };
  const binding = {
    policyName: name,
    paramRef: injector && { name: injector, parameterNotFoundAction: 'Deny' },
    validationActions: ['Deny'],
  };
  return [
    { apiVersion: API_VERSION, kind: 'ValidatingAdmissionPolicy', metadata: { name }, spec: policy },
    { apiVersion: API_VERSION, kind: 'ValidatingAdmissionPolicyBinding', metadata: { name }, spec: binding },
  ];
}
