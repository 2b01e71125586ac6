apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//applications/profiles/pss?ref=d68ebc7fab366ab40ddd1541d2ec22febb31bc83&timeout=50s&submodules=false
patches:
- target:
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: profiles\.kubeflow\.org
  patch: |
    - op: remove
      path: /spec/preserveUnknownFields
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: profiles-kfam
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: AuthorizationPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRoleBinding
    name: profiles-cluster-rolebinding
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ConfigMap
    name: namespace-labels-data|profiles-config
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: profiles\.kubeflow\.org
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
    name: profiles-deployment
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: Role
    name: profiles-leader-election-role
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: RoleBinding
    name: profiles-leader-election-rolebinding
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Service
    name: profiles-kfam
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
    name: profiles-controller-service-account
  patch: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.istio.io
    kind: VirtualService
    name: profiles-kfam
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: VirtualService
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
