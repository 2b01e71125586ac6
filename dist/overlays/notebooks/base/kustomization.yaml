apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//applications/jupyter/jupyter-web-app/upstream/overlays/istio?ref=d68ebc7fab366ab40ddd1541d2ec22febb31bc83&timeout=50s&submodules=false
- https://github.com/kubeflow/community-distribution//applications/jupyter/notebook-controller/upstream/overlays/kubeflow?ref=d68ebc7fab366ab40ddd1541d2ec22febb31bc83&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: notebook-controller-kubeflow-notebooks-admin
  patch: |
    - op: remove
      path: /rules
- target:
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: notebooks\.kubeflow\.org
  patch: |
    - op: remove
      path: /spec/preserveUnknownFields
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: jupyter-web-app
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
    kind: ClusterRole
    name: jupyter-web-app-cluster-role|jupyter-web-app-kubeflow-notebook-ui-admin|jupyter-web-app-kubeflow-notebook-ui-edit|jupyter-web-app-kubeflow-notebook-ui-view|notebook-controller-kubeflow-notebooks-admin|notebook-controller-kubeflow-notebooks-edit|notebook-controller-kubeflow-notebooks-view|notebook-controller-role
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
    name: jupyter-web-app-cluster-role-binding|notebook-controller-role-binding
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
    name: jupyter-web-app-config|jupyter-web-app-logos|jupyter-web-app-parameters|notebook-controller-config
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
    name: notebooks\.kubeflow\.org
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
    name: jupyter-web-app-deployment|notebook-controller-deployment
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.istio.io
    kind: DestinationRule
    name: jupyter-web-app
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: DestinationRule
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: Role
    name: jupyter-web-app-jupyter-notebook-role|notebook-controller-leader-election-role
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
    name: jupyter-web-app-jupyter-notebook-role-binding|notebook-controller-leader-election-rolebinding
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
    name: jupyter-web-app-service|notebook-controller-service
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
    name: jupyter-web-app-service-account|notebook-controller-service-account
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
    name: jupyter-web-app-jupyter-web-app
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: VirtualService
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
