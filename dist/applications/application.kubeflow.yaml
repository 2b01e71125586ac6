apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: '1'
    cdk8s-kubeflow/revision: main
    argocd.argoproj.io/sync-options: Replace=true
    cdk8s-kubeflow/branch: main
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  labels:
    cdk8s-kubeflow/gate: healthy
    cdk8s-kubeflow/root: kubeflow-root
  name: kubeflow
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
    name: cache-webhook-kubeflow
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: MutatingWebhookConfiguration
    name: defaulter.trainer.kubeflow.org
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    - .webhooks[]?.namespaceSelector.matchExpressions | arrays | select((.[:1] | map([.key, .operator, .values[]?])) == [["control-plane","DoesNotExist"]]) | .[1:][] | select(.key == "control-plane" or .key == "kubernetes.azure.com/managedby")
    kind: MutatingWebhookConfiguration
    name: inferenceservice.serving.kserve.io
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: MutatingWebhookConfiguration
    name: jobset-mutating-webhook-configuration
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: MutatingWebhookConfiguration
    name: katib.kubeflow.org
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: MutatingWebhookConfiguration
    name: poddefaults-webhook-mutating-webhook-configuration
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: MutatingWebhookConfiguration
    name: pvcviewer-mutating-webhook-configuration
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: MutatingWebhookConfiguration
    name: spark-operator-webhook
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: clusterservingruntime.serving.kserve.io
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: inferencegraph.serving.kserve.io
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: inferenceservice.serving.kserve.io
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: jobset-validating-webhook-configuration
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: katib.kubeflow.org
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: llminferenceservice.serving.kserve.io
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: localmodelcache.serving.kserve.io
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: pvcviewer-validating-webhook-configuration
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: servingruntime.serving.kserve.io
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: spark-operator-webhook
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: trainedmodel.serving.kserve.io
  - group: admissionregistration.k8s.io
    jqPathExpressions:
    - .webhooks[]?.clientConfig.caBundle
    kind: ValidatingWebhookConfiguration
    name: validator.trainer.kubeflow.org
  project: kubeflow
  sources:
  - path: dist/overlays/dashboard/kubeflow
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/katib/kubeflow
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/kserve/kubeflow
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/notebooks/kubeflow
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/pipelines/kubeflow
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/spark/kubeflow
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/trainer/kubeflow
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - directory:
      recurse: true
    path: dist/manifests/kubeflow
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
