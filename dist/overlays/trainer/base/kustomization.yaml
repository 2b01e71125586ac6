apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//applications/trainer/overlays?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-trainer-admin
  patch: |
    - op: remove
      path: /rules
- target:
    group: apps
    kind: Deployment
    name: jobset-controller-manager
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      selector:
        matchLabels:
          app.kubernetes.io/instance: null
          app.kubernetes.io/managed-by: null
          app.kubernetes.io/name: null
          control-plane: controller-manager
      template:
        metadata:
          labels:
            control-plane: controller-manager
    metadata:
      name: any
- target:
    kind: Secret
    name: kubeflow-trainer-webhook-cert
  patch: |
    - op: remove
      path: /data
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: jobset-manager-role|jobset-metrics-reader|jobset-proxy-role|kubeflow-trainer-admin|kubeflow-trainer-controller-manager|kubeflow-trainer-edit|kubeflow-trainer-view|kubeflow-trainer-view-cluster-runtimes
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
    name: jobset-manager-rolebinding|jobset-metrics-reader-rolebinding|jobset-proxy-rolebinding|kubeflow-trainer-controller-manager|kubeflow-trainer-view-cluster-runtimes
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: trainer.kubeflow.org
    kind: ClusterTrainingRuntime
    name: deepspeed-distributed|jax-distributed|mlx-distributed|torch-distributed|torchtune-llama3\.2-1b|torchtune-llama3\.2-3b|torchtune-qwen2\.5-1\.5b|xgboost-distributed
  patch: |
    apiVersion: trainer.kubeflow.org/v1alpha1
    kind: ClusterTrainingRuntime
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ConfigMap
    name: jobset-manager-config|kubeflow-trainer-config|kubeflow-trainer-public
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
    name: clustertrainingruntimes\.trainer\.kubeflow\.org|jobsets\.jobset\.x-k8s\.io|trainingruntimes\.trainer\.kubeflow\.org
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
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: trainjobs\.trainer\.kubeflow\.org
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
    name: jobset-controller-manager
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
- target:
    group: apps
    kind: Deployment
    name: kubeflow-trainer-controller-manager
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: defaulter\.trainer\.kubeflow\.org|jobset-mutating-webhook-configuration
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
    name: jobset-leader-election-role|jobset-manager-secrets-role|kubeflow-trainer-public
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
    name: jobset-leader-election-rolebinding|jobset-manager-secrets-rolebinding|kubeflow-trainer-public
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
    name: jobset-webhook-server-cert|kubeflow-trainer-webhook-cert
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
    name: jobset-controller-manager-metrics-service|jobset-webhook-service|kubeflow-trainer-controller-manager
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
    name: jobset-controller-manager|kubeflow-trainer-controller-manager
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
    name: jobset-validating-webhook-configuration|validator\.trainer\.kubeflow\.org
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
