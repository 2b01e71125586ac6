apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//applications/admission-webhook/upstream/overlays/cert-manager?ref=d68ebc7fab366ab40ddd1541d2ec22febb31bc83&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: admission-webhook-kubeflow-poddefaults-admin
  patch: |
    - op: remove
      path: /rules
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: admission-webhook-kubeflow-poddefaults-edit
  patch: |
    - op: remove
      path: /rules
- target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: admission-webhook-mutating-webhook-configuration
  patch: |
    - op: remove
      path: /webhooks/0/clientConfig/caBundle
- target:
    group: cert-manager.io
    kind: Certificate
    name: admission-webhook-cert
  patch: |
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: admission-webhook-cluster-role|admission-webhook-kubeflow-poddefaults-admin|admission-webhook-kubeflow-poddefaults-edit|admission-webhook-kubeflow-poddefaults-view
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRoleBinding
    name: admission-webhook-cluster-role-binding
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: poddefaults\.kubeflow\.org
  patch: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Prune=false,Delete=false
        argocd.argoproj.io/compare-options: IgnoreExtraneous
- target:
    group: apps
    kind: Deployment
    name: admission-webhook-deployment
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: cert-manager.io
    kind: Issuer
    name: admission-webhook-selfsigned-issuer
  patch: |
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: admission-webhook-mutating-webhook-configuration
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Service
    name: admission-webhook-service
  patch: |
    apiVersion: v1
    kind: Service
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ServiceAccount
    name: admission-webhook-service-account
  patch: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
