apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: '2'
    cdk8s-kubeflow/revision: main
    argocd.argoproj.io/sync-options: Replace=true
    cdk8s-kubeflow/branch: main
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  labels:
    cdk8s-kubeflow/gate: healthy
    cdk8s-kubeflow/root: kubeflow-root
    cdk8s-kubeflow/unpinned: 'true'
  name: kubeflow-profiles
  namespace: argocd
spec:
  destination:
    namespace: kubeflow
    server: https://kubernetes.default.svc
  project: kubeflow-profiles
  sources:
  - directory:
      recurse: true
    path: dist/manifests/kubeflow-profiles
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - name: branch
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
    path: dist/branch
  syncPolicy:
    automated:
      prune: true
      selfHeal: true
    retry:
      backoff:
        duration: 5s
        factor: 2
        maxDuration: 30s
      limit: 10
      refresh: true
    syncOptions:
    - ApplyOutOfSyncOnly=true
    - RespectIgnoreDifferences=true
