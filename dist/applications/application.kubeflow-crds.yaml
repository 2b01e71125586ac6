apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    argocd.argoproj.io/sync-wave: '-2'
    cdk8s-kubeflow/revision: main
    argocd.argoproj.io/manifest-generate-paths: .;../base
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  labels:
    cdk8s-kubeflow/gate: applied
    cdk8s-kubeflow/root: kubeflow-root
  name: kubeflow-crds
  namespace: argocd
spec:
  destination:
    namespace: kubeflow
    server: https://kubernetes.default.svc
  ignoreDifferences:
  - group: apiextensions.k8s.io
    jsonPointers:
    - /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
    kind: CustomResourceDefinition
    name: clustertrainingruntimes.trainer.kubeflow.org
  - group: apiextensions.k8s.io
    jsonPointers:
    - /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
    kind: CustomResourceDefinition
    name: inferenceservices.serving.kserve.io
  - group: apiextensions.k8s.io
    jqPathExpressions:
    - .spec.conversion.webhook.clientConfig.caBundle
    jsonPointers:
    - /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
    kind: CustomResourceDefinition
    name: jobsets.jobset.x-k8s.io
  - group: apiextensions.k8s.io
    jqPathExpressions:
    - .spec.conversion.webhook.clientConfig.caBundle
    jsonPointers:
    - /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
    kind: CustomResourceDefinition
    name: llminferenceserviceconfigs.serving.kserve.io
  - group: apiextensions.k8s.io
    jqPathExpressions:
    - .spec.conversion.webhook.clientConfig.caBundle
    jsonPointers:
    - /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
    kind: CustomResourceDefinition
    name: llminferenceservices.serving.kserve.io
  - group: apiextensions.k8s.io
    jqPathExpressions:
    - .spec.conversion.webhook.clientConfig.caBundle
    kind: CustomResourceDefinition
    name: pvcviewers.kubeflow.org
  - group: apiextensions.k8s.io
    jsonPointers:
    - /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
    kind: CustomResourceDefinition
    name: scheduledsparkapplications.sparkoperator.k8s.io
  - group: apiextensions.k8s.io
    jsonPointers:
    - /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
    kind: CustomResourceDefinition
    name: sparkapplications.sparkoperator.k8s.io
  - group: apiextensions.k8s.io
    jsonPointers:
    - /metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration
    kind: CustomResourceDefinition
    name: trainingruntimes.trainer.kubeflow.org
  project: kubeflow
  sources:
  - path: dist/overlays/cert-manager/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/dashboard/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/dex/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/istio/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/katib/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/knative-serving/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/kserve/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/notebooks/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/pipelines/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/spark/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  - path: dist/overlays/trainer/kubeflow-crds
    repoURL: https://git.example.com/platform/kubeflow.git
    targetRevision: main
  syncPolicy:
    automated:
      prune: true
    retry:
      backoff:
        duration: 5s
        factor: 2
        maxDuration: 30s
      limit: 10
    syncOptions:
    - ServerSideApply=true
