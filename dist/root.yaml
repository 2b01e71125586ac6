apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  name: kubeflow-root
  namespace: argocd
spec:
  destinations:
  - namespace: argocd
    server: https://kubernetes.default.svc
  namespaceResourceWhitelist:
  - group: argoproj.io
    kind: AppProject
  - group: argoproj.io
    kind: Application
  sourceRepos:
  - https://git.example.com/platform/kubeflow.git
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  name: kubeflow-root
  namespace: argocd
spec:
  destination:
    namespace: argocd
    server: https://kubernetes.default.svc
  project: kubeflow-root
  source:
    kustomize:
      commonAnnotations:
        cdk8s-kubeflow/revision: ${ARGOCD_APP_REVISION}
      commonAnnotationsEnvsubst: true
    path: dist/applications
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  syncPolicy:
    automated:
      prune: true
      selfHeal: true
    retry:
      backoff:
        duration: 5s
        factor: 2
        maxDuration: 30s
      limit: -1
      refresh: true
    syncOptions:
    - PruneLast=true
