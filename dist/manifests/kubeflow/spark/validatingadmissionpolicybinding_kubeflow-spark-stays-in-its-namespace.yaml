apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: kubeflow-spark-stays-in-its-namespace
  annotations:
    argocd.argoproj.io/sync-wave: '3'
spec:
  policyName: kubeflow-spark-stays-in-its-namespace
  validationActions:
  - Deny
