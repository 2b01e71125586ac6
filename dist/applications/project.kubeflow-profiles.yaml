apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false
    argocd.argoproj.io/sync-wave: '-3'
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  name: kubeflow-profiles
  namespace: argocd
spec:
  clusterResourceWhitelist:
  - group: ''
    kind: Namespace
  - group: kubeflow.org
    kind: Profile
  destinations:
  - namespace: '*'
    server: https://kubernetes.default.svc
  namespaceResourceWhitelist:
  - group: security.istio.io
    kind: AuthorizationPolicy
  - group: ''
    kind: LimitRange
  - group: kubeflow.org
    kind: PodDefault
  - group: rbac.authorization.k8s.io
    kind: RoleBinding
  - group: ''
    kind: ServiceAccount
  sourceRepos:
  - https://git.example.com/platform/kubeflow.git
