apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: kubeflow-spark-stays-in-its-namespace
  annotations:
    argocd.argoproj.io/sync-wave: '3'
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - sparkoperator.k8s.io
      apiVersions:
      - '*'
      operations:
      - CREATE
      - UPDATE
      resources:
      - sparkapplications
      scope: '*'
  validations:
  - expression: '!has(object.spec.sparkConf) || object.spec.sparkConf.all(key, !key.contains(''='') && !(key in [''spark.master'', ''spark.kubernetes.driver.master'']) && !key.startsWith(''spark.kubernetes.authenticate.'') && (key != ''spark.kubernetes.namespace'' || object.spec.sparkConf[key] == request.namespace))'
    message: sparkConf cannot name another namespace, API server or identity, or have "=" in a key.
  - expression: has(object.spec.mainApplicationFile) && !object.spec.mainApplicationFile.startsWith('-')
    message: mainApplicationFile must name a file, not an option of spark-submit.
  - expression: '!has(object.spec.driverIngressOptions) || size(object.spec.driverIngressOptions) == 0'
    message: driverIngressOptions is refused, as its Ingress could claim a route on the shared gateway.
