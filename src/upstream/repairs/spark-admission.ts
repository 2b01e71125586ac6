import { addBeside } from '../edits';
import type { Repair } from './repair';
import { sparkConf } from './spark-conf';

const apiVersion = 'admissionregistration.k8s.io/v1';
const metadata = { name: 'kubeflow-spark-stays-in-its-namespace' };

const expression =
  '!has(object.spec.sparkConf) || object.spec.sparkConf.all(key, ' +
  "!(key in ['spark.master', 'spark.kubernetes.driver.master']) && !key.startsWith('spark.kubernetes.authenticate.') && " +
  "(key != 'spark.kubernetes.namespace' || object.spec.sparkConf[key] == request.namespace))";

/** The same repair for Spark Operator 2.4, which has no patch release with the fix. */
export const sparkAdmission: Repair = {
  ...sparkConf,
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
      validations: [{ expression, message: 'sparkConf cannot name another namespace, API server or identity.' }],
    };
    const binding = { policyName: metadata.name, validationActions: ['Deny'] };
    return [
      addBeside(controller, { apiVersion, kind: 'ValidatingAdmissionPolicy', metadata, spec: policy }),
      addBeside(controller, { apiVersion, kind: 'ValidatingAdmissionPolicyBinding', metadata, spec: binding }),
    ];
  },
};
