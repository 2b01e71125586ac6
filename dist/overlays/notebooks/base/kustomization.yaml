apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//applications/notebooks-v1/overlays/istio?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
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
    name: jupyter-web-app|tensorboards-web-app|volumes-web-app
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: AuthorizationPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: cert-manager.io
    kind: Certificate
    name: pvcviewer-serving-cert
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
    name: jupyter-web-app-cluster-role|jupyter-web-app-kubeflow-notebook-ui-admin|jupyter-web-app-kubeflow-notebook-ui-edit|jupyter-web-app-kubeflow-notebook-ui-view|notebook-controller-kubeflow-notebooks-admin|notebook-controller-kubeflow-notebooks-edit|notebook-controller-kubeflow-notebooks-view|notebook-controller-role|pvcviewer-metrics-reader|pvcviewer-proxy-role|pvcviewer-role|tensorboard-controller-manager-role|tensorboard-controller-metrics-reader|tensorboard-controller-proxy-role|tensorboards-web-app-cluster-role|tensorboards-web-app-kubeflow-tensorboard-ui-admin|tensorboards-web-app-kubeflow-tensorboard-ui-edit|tensorboards-web-app-kubeflow-tensorboard-ui-view|volumes-web-app-cluster-role|volumes-web-app-kubeflow-volume-ui-admin|volumes-web-app-kubeflow-volume-ui-edit|volumes-web-app-kubeflow-volume-ui-view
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
    name: jupyter-web-app-cluster-role-binding|notebook-controller-role-binding|pvcviewer-manager-rolebinding|pvcviewer-proxy-rolebinding|tensorboard-controller-manager-rolebinding|tensorboard-controller-proxy-rolebinding|tensorboards-web-app-cluster-role-binding|volumes-web-app-cluster-role-binding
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
    name: jupyter-web-app-config|jupyter-web-app-logos|jupyter-web-app-parameters|notebook-controller-config|tensorboard-controller-config|tensorboards-web-app-parameters|volumes-web-app-parameters|volumes-web-app-viewer-spec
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
    name: notebooks\.kubeflow\.org|pvcviewers\.kubeflow\.org|tensorboards\.tensorboard\.kubeflow\.org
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
    name: jupyter-web-app-deployment|notebook-controller-deployment|pvcviewer-controller-manager|tensorboard-controller-deployment|tensorboards-web-app-deployment|volumes-web-app-deployment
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
    name: jupyter-web-app|tensorboards-web-app|volumes-web-app
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: DestinationRule
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: cert-manager.io
    kind: Issuer
    name: pvcviewer-selfsigned-issuer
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
    name: pvcviewer-mutating-webhook-configuration
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: Role
    name: jupyter-web-app-jupyter-notebook-role|notebook-controller-leader-election-role|pvcviewer-leader-election-role|tensorboard-controller-leader-election-role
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
    name: jupyter-web-app-jupyter-notebook-role-binding|notebook-controller-leader-election-rolebinding|pvcviewer-leader-election-rolebinding|tensorboard-controller-leader-election-rolebinding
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
    name: jupyter-web-app-service|notebook-controller-service|pvcviewer-controller-manager-metrics-service|pvcviewer-webhook-service|tensorboard-controller-controller-manager-metrics-service|tensorboards-web-app-service|volumes-web-app-service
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
    name: jupyter-web-app-service-account|notebook-controller-service-account|pvcviewer-controller-manager|tensorboard-controller-controller-manager|tensorboards-web-app-service-account|volumes-web-app-service-account
  patch: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: admissionregistration.k8s.io
    kind: ValidatingWebhookConfiguration
    name: pvcviewer-validating-webhook-configuration
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.istio.io
    kind: VirtualService
    name: jupyter-web-app-jupyter-web-app|tensorboards-web-app-tensorboards-web-app|volumes-web-app-volumes-web-app
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: VirtualService
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
