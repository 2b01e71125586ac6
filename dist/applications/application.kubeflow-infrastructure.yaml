apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: '0'
    cdk8s-kubeflow/revision: main
    argocd.argoproj.io/sync-options: Replace=true
    cdk8s-kubeflow/branch: main
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  labels:
    cdk8s-kubeflow/gate: healthy
    cdk8s-kubeflow/root: kubeflow-root
  name: kubeflow-infrastructure
  namespace: argocd
spec:
  destination:
    namespace: kubeflow
    server: https://kubernetes.default.svc
  ignoreDifferences:
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.namespaceSelector.matchExpressions | arrays | select((.[:2] | map([.key, .operator, .values[]?])) == [["istio.io/rev","In","default"],["istio-injection","DoesNotExist"]]) | .[2:][] | select(.key == "control-plane" or .key == "kubernetes.azure.com/managedby")
    - .webhooks[]?.namespaceSelector.matchExpressions | arrays | select((.[:2] | map([.key, .operator, .values[]?])) == [["istio.io/rev","DoesNotExist"],["istio-injection","DoesNotExist"]]) | .[2:][] | select(.key == "control-plane" or .key == "kubernetes.azure.com/managedby")
    - .webhooks[]?.namespaceSelector.matchExpressions | arrays | select((.[:1] | map([.key, .operator, .values[]?])) == [["istio-injection","In","enabled"]]) | .[1:][] | select(.key == "control-plane" or .key == "kubernetes.azure.com/managedby")
    - .webhooks[]?.namespaceSelector.matchExpressions | arrays | select((.[:2] | map([.key, .operator, .values[]?])) == [["istio-injection","DoesNotExist"],["istio.io/rev","DoesNotExist"]]) | .[2:][] | select(.key == "control-plane" or .key == "kubernetes.azure.com/managedby")
    kind: MutatingWebhookConfiguration
    name: istio-sidecar-injector
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.rules
    kind: MutatingWebhookConfiguration
    name: webhook.istio.networking.internal.knative.dev
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.rules
    kind: MutatingWebhookConfiguration
    name: webhook.serving.knative.dev
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.rules
    kind: ValidatingWebhookConfiguration
    name: config.webhook.istio.networking.internal.knative.dev
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.rules
    kind: ValidatingWebhookConfiguration
    name: config.webhook.serving.knative.dev
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.failurePolicy
    kind: ValidatingWebhookConfiguration
    name: istio-validator-istio-system
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.rules
    kind: ValidatingWebhookConfiguration
    name: validation.webhook.serving.knative.dev
  project: kubeflow
  sources:
  - path: dist/overlays/cert-manager/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/cluster-local-gateway/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/dashboard/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/dex/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/istio/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/katib/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/knative-serving/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/kserve/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/kubeflow-gateway/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/kubeflow-namespace/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/kubeflow-roles/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/notebooks/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/oauth2-proxy/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/pipelines/kubeflow-infrastructure
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - directory:
      recurse: true
    path: dist/manifests/kubeflow-infrastructure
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
