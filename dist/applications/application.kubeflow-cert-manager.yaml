apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: '-1'
    cdk8s-kubeflow/revision: main
    argocd.argoproj.io/sync-options: Replace=true
    cdk8s-kubeflow/branch: main
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  labels:
    cdk8s-kubeflow/gate: healthy
    cdk8s-kubeflow/root: kubeflow-root
  name: kubeflow-cert-manager
  namespace: argocd
spec:
  destination:
    namespace: kubeflow
    server: https://kubernetes.default.svc
  ignoreDifferences:
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: MutatingWebhookConfiguration
    name: cert-manager-webhook
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.namespaceSelector.matchExpressions | arrays | select((.[:1] | map([.key, .operator, .values[]?])) == [["cert-manager.io/disable-validation","NotIn","true"]]) | .[1:][] | select(.key == "control-plane" or .key == "kubernetes.azure.com/managedby")
    kind: ValidatingWebhookConfiguration
    name: cert-manager-webhook
  project: kubeflow
  sources:
  - path: dist/overlays/cert-manager/kubeflow-cert-manager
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
    syncOptions:
    - PruneLast=true
    - RespectIgnoreDifferences=true
