apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//applications/kserve/kserve?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
- https://github.com/kubeflow/community-distribution//applications/kserve/models-web-app/overlays/kubeflow?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-kserve-admin
  patch: |
    - op: remove
      path: /rules
- target:
    group: apps
    kind: Deployment
    name: kserve-controller-manager
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        metadata:
          annotations:
            cdk8s-kubeflow/config-hash: 404ae780cf3d61d9
    metadata:
      name: any
- target:
    group: admissionregistration.k8s.io
    kind: ValidatingWebhookConfiguration
    name: llminferenceservice\.serving\.kserve\.io
  patch: |
    - op: replace
      path: /webhooks/1/name
      value: llminferenceservice.kserve-webhook-server.validator
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: kserve-models-web-application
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
    name: llmisvc-serving-cert|localmodel-serving-cert|serving-cert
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
    name: kserve-llmisvc-manager-role|kserve-localmodel-manager-role|kserve-localmodelnode-agent-role|kserve-manager-role|kserve-models-web-application-cluster-role|kserve-proxy-role|kubeflow-kserve-admin|kubeflow-kserve-edit|kubeflow-kserve-view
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
    name: kserve-localmodel-manager-rolebinding|kserve-localmodelnode-agent-rolebinding|kserve-manager-rolebinding|kserve-models-web-application-binding|kserve-proxy-rolebinding
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: serving.kserve.io
    kind: ClusterServingRuntime
    name: kserve-huggingfaceserver|kserve-huggingfaceserver-multinode|kserve-lgbserver|kserve-mlserver|kserve-paddleserver|kserve-pmmlserver|kserve-predictiveserver|kserve-sklearnserver|kserve-tensorflow-serving|kserve-torchserve|kserve-tritonserver|kserve-xgbserver
  patch: |
    apiVersion: serving.kserve.io/v1alpha1
    kind: ClusterServingRuntime
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: serving.kserve.io
    kind: ClusterStorageContainer
    name: default
  patch: |
    apiVersion: serving.kserve.io/v1alpha1
    kind: ClusterStorageContainer
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ConfigMap
    name: inferenceservice-config
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
- target:
    kind: ConfigMap
    name: kserve-models-web-application-config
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
    name: clusterservingruntimes\.serving\.kserve\.io|clusterstoragecontainers\.serving\.kserve\.io|inferencegraphs\.serving\.kserve\.io|inferencemodelrewrites\.inference\.networking\.x-k8s\.io|inferenceobjectives\.inference\.networking\.x-k8s\.io|inferencepoolimports\.inference\.networking\.x-k8s\.io|inferencepools\.inference\.networking\.k8s\.io|inferencepools\.inference\.networking\.x-k8s\.io|localmodelcaches\.serving\.kserve\.io|localmodelnamespacecaches\.serving\.kserve\.io|localmodelnodegroups\.serving\.kserve\.io|localmodelnodes\.serving\.kserve\.io|servingruntimes\.serving\.kserve\.io|trainedmodels\.serving\.kserve\.io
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
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: inferenceservices\.serving\.kserve\.io|llminferenceserviceconfigs\.serving\.kserve\.io|llminferenceservices\.serving\.kserve\.io
  patch: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Prune=false,Delete=false,ServerSideApply=true
        argocd.argoproj.io/compare-options: IgnoreExtraneous
- target:
    group: apps
    kind: Deployment
    name: kserve-controller-manager|kserve-localmodel-controller-manager|kserve-models-web-application|llmisvc-controller-manager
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
    name: selfsigned-issuer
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
    name: inferenceservice\.serving\.kserve\.io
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
    name: kserve-leader-election-role|llmisvc-leader-election-role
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
    name: kserve-leader-election-rolebinding|llmisvc-leader-election-rolebinding
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Secret
    name: kserve-webhook-server-secret
  patch: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Service
    name: kserve-controller-manager-metrics-service|kserve-controller-manager-service|kserve-models-web-application|kserve-webhook-server-service|llmisvc-controller-manager-service|llmisvc-webhook-server-service|localmodel-webhook-server-service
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
    name: kserve-controller-manager|kserve-localmodel-controller-manager|kserve-localmodelnode-agent|kserve-models-web-application|llmisvc-controller-manager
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
    name: clusterservingruntime\.serving\.kserve\.io|inferencegraph\.serving\.kserve\.io|inferenceservice\.serving\.kserve\.io|localmodelcache\.serving\.kserve\.io|servingruntime\.serving\.kserve\.io|trainedmodel\.serving\.kserve\.io
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: admissionregistration.k8s.io
    kind: ValidatingWebhookConfiguration
    name: llminferenceservice\.serving\.kserve\.io
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
- target:
    group: networking.istio.io
    kind: VirtualService
    name: kserve-models-web-application
  patch: |
    apiVersion: networking.istio.io/v1beta1
    kind: VirtualService
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRoleBinding
    name: llmisvc-manager-rolebinding
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: any
      annotations:
        config.kubernetes.io/local-config: 'true'
replacements:
- sourceValue: v0.18.0
  targets:
  - select:
      kind: ConfigMap
      namespace: kubeflow
      name: inferenceservice-config
    fieldPaths:
    - data.explainers.art.defaultImageVersion
    options:
      create: true
