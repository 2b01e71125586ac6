apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- project.kubeflow.yaml
- project.kubeflow-profiles.yaml
- application.kubeflow-crds.yaml
- application.kubeflow-cert-manager.yaml
- application.kubeflow-infrastructure.yaml
- application.kubeflow.yaml
- application.kubeflow-profiles.yaml
replacements:
- source:
    kind: Application
    name: kubeflow-crds
    fieldPath: metadata.annotations.cdk8s-kubeflow/revision
  targets:
  - select:
      kind: Application
      labelSelector: '!cdk8s-kubeflow/unpinned'
    fieldPaths:
    - spec.sources.*.targetRevision
- source:
    kind: Application
    name: kubeflow-cert-manager
    fieldPath: metadata.annotations.cdk8s-kubeflow/branch
  targets:
  - select:
      kind: Application
      name: kubeflow-cert-manager
    fieldPaths:
    - spec.sources.1.targetRevision
- source:
    kind: Application
    name: kubeflow-infrastructure
    fieldPath: metadata.annotations.cdk8s-kubeflow/branch
  targets:
  - select:
      kind: Application
      name: kubeflow-infrastructure
    fieldPaths:
    - spec.sources.15.targetRevision
- source:
    kind: Application
    name: kubeflow
    fieldPath: metadata.annotations.cdk8s-kubeflow/branch
  targets:
  - select:
      kind: Application
      name: kubeflow
    fieldPaths:
    - spec.sources.8.targetRevision
- source:
    kind: Application
    name: kubeflow-profiles
    fieldPath: metadata.annotations.cdk8s-kubeflow/branch
  targets:
  - select:
      kind: Application
      name: kubeflow-profiles
    fieldPaths:
    - spec.sources.1.targetRevision
