apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//applications/pvcviewer-controller/upstream/base?ref=d68ebc7fab366ab40ddd1541d2ec22febb31bc83&timeout=50s&submodules=false
- https://github.com/kubeflow/community-distribution//applications/volumes-web-app/upstream/overlays/istio?ref=d68ebc7fab366ab40ddd1541d2ec22febb31bc83&timeout=50s&submodules=false
patches:
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: volumes-web-app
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
    name: pvcviewer-metrics-reader|pvcviewer-proxy-role|pvcviewer-role|volumes-web-app-cluster-role|volumes-web-app-kubeflow-volume-ui-admin|volumes-web-app-kubeflow-volume-ui-edit|volumes-web-app-kubeflow-volume-ui-view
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
    name: pvcviewer-manager-rolebinding|pvcviewer-proxy-rolebinding|volumes-web-app-cluster-role-binding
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
    name: volumes-web-app-parameters|volumes-web-app-viewer-spec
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
    name: pvcviewers\.kubeflow\.org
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
    name: pvcviewer-controller-manager|volumes-web-app-deployment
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
    name: volumes-web-app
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
    name: pvcviewer-leader-election-role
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
    name: pvcviewer-leader-election-rolebinding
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
    name: pvcviewer-controller-manager-metrics-service|pvcviewer-webhook-service|volumes-web-app-service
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
    name: pvcviewer-controller-manager|volumes-web-app-service-account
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
    name: volumes-web-app-volumes-web-app
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: VirtualService
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
