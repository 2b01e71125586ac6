import { addBeside } from '../edits';
import { toPatchRelease } from './patch-releases';
import type { Repair } from './repair';

const apiVersion = 'admissionregistration.k8s.io/v1';
const metadata = { name: 'kubeflow-spark-stays-in-its-namespace' };

/** The operator submits a job under its own account. From 2.5.2 it refuses some keys of `sparkConf`, and nothing else. */
const validations = [
  {
    // The operator joins key and value with "=", and Spark splits them at the first.
    expression:
      "!has(object.spec.sparkConf) || object.spec.sparkConf.all(key, !key.contains('=') && " +
      "!(key in ['spark.master', 'spark.kubernetes.driver.master']) && !key.startsWith('spark.kubernetes.authenticate.') && " +
      "(key != 'spark.kubernetes.namespace' || object.spec.sparkConf[key] == request.namespace))",
    message: 'sparkConf cannot name another namespace, API server or identity, or have "=" in a key.',
  },
  {
    // spark-submit reads options up to the first word that is none, and the job's arguments follow this one.
    expression: "has(object.spec.mainApplicationFile) && !object.spec.mainApplicationFile.startsWith('-')",
    message: 'mainApplicationFile must name a file, not an option of spark-submit.',
  },
  {
    expression: '!has(object.spec.driverIngressOptions) || size(object.spec.driverIngressOptions) == 0',
    message: 'driverIngressOptions is refused, as its Ingress could claim a route on the shared gateway.',
  },
];

export const sparkConf: Repair = {
  id: 'spark-conf',
  components: ['spark'],
  reason: "An editor's Spark job can start pods in other namespaces, and claim a route on the shared gateway",
  source:
    'kubeflow/spark-operator faa362a2, and submission.go and controller.go in internal/controller/sparkapplication',
  edits(release) {
    const controller = release.role('spark.controller');
    // Defaults are spelled out, as Argo CD compares these lists whole.
    const rule = {
      apiGroups: ['sparkoperator.k8s.io'],
      apiVersions: ['*'],
      operations: ['CREATE', 'UPDATE'],
      resources: ['sparkapplications'],
      scope: '*',
    };
    const policy = {
      failurePolicy: 'Fail',
      matchConstraints: { matchPolicy: 'Equivalent', namespaceSelector: {}, objectSelector: {}, resourceRules: [rule] },
      validations,
    };
    const binding = { policyName: metadata.name, validationActions: ['Deny'] };
    return [
      toPatchRelease(/\/spark-operator\/controller$/, '2.5.2'),
      addBeside(controller, { apiVersion, kind: 'ValidatingAdmissionPolicy', metadata, spec: policy }),
      addBeside(controller, { apiVersion, kind: 'ValidatingAdmissionPolicyBinding', metadata, spec: binding }),
    ];
  },
};
