apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kserve-llmisvc-manager-role
  annotations:
    argocd.argoproj.io/sync-wave: '2'
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kserve-llmisvc-manager-role
subjects:
- kind: ServiceAccount
  name: llmisvc-controller-manager
  namespace: kubeflow
