apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/knative/knative-serving/overlays/gateways?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    kind: ConfigMap
    name: config-autoscaler
  patch: |
    apiVersion: v1
    kind: ConfigMap
    data:
      target-burst-capacity: '0'
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: net-istio-webhook
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: webhook
            env:
            - name: WEBHOOK_DISABLE_NAMESPACE_OWNERSHIP
              value: 'true'
              valueFrom: null
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: webhook
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: webhook
            env:
            - name: WEBHOOK_DISABLE_NAMESPACE_OWNERSHIP
              value: 'true'
              valueFrom: null
    metadata:
      name: any
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: activator-service|autoscaler|controller|istio-webhook|webhook
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: AuthorizationPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.internal.knative.dev
    kind: Certificate
    name: routing-serving-certs
  patch: |
    apiVersion: networking.internal.knative.dev/v1alpha1
    kind: Certificate
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '10'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: knative-serving-activator-cluster|knative-serving-addressable-resolver|knative-serving-admin|knative-serving-aggregated-addressable-resolver|knative-serving-core|knative-serving-istio|knative-serving-namespaced-admin|knative-serving-namespaced-edit|knative-serving-namespaced-view|knative-serving-podspecable-binding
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
    name: knative-serving-activator-cluster|knative-serving-controller-addressable-resolver|knative-serving-controller-admin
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
    name: config-autoscaler
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
- target:
    kind: ConfigMap
    name: config-certmanager|config-defaults|config-deployment|config-domain|config-features|config-gc|config-istio|config-leader-election|config-logging|config-network|config-observability|config-tracing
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
    name: certificates\.networking\.internal\.knative\.dev|clusterdomainclaims\.networking\.internal\.knative\.dev|configurations\.serving\.knative\.dev|domainmappings\.serving\.knative\.dev|images\.caching\.internal\.knative\.dev|ingresses\.networking\.internal\.knative\.dev|metrics\.autoscaling\.internal\.knative\.dev|podautoscalers\.autoscaling\.internal\.knative\.dev|revisions\.serving\.knative\.dev|routes\.serving\.knative\.dev|serverlessservices\.networking\.internal\.knative\.dev|services\.serving\.knative\.dev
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
    name: activator|autoscaler|controller|net-istio-controller
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apps
    kind: Deployment
    name: net-istio-webhook|webhook
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
- target:
    group: networking.istio.io
    kind: DestinationRule
    name: knative
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: DestinationRule
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.istio.io
    kind: Gateway
    name: knative-local-gateway
  patch: |
    apiVersion: networking.istio.io/v1beta1
    kind: Gateway
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: autoscaling
    kind: HorizontalPodAutoscaler
    name: activator|webhook
  patch: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '10'
        argocd.argoproj.io/sync-options: Validate=false
        argocd.argoproj.io/ignore-healthcheck: 'true'
- target:
    group: caching.internal.knative.dev
    kind: Image
    name: queue-proxy
  patch: |
    apiVersion: caching.internal.knative.dev/v1alpha1
    kind: Image
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: webhook\.istio\.networking\.internal\.knative\.dev|webhook\.serving\.knative\.dev
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Namespace
    name: knative-serving
  patch: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '1'
        argocd.argoproj.io/sync-options: Prune=false,Delete=false,Validate=false
        argocd.argoproj.io/compare-options: IgnoreExtraneous
- target:
    group: networking.k8s.io
    kind: NetworkPolicy
    name: allow-istio-gateways-to-activator|default-allow-same-namespace-knative-serving|net-istio-webhook-apiserver|webhook-apiserver
  patch: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: security.istio.io
    kind: PeerAuthentication
    name: net-istio-webhook|webhook
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: PeerAuthentication
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: policy
    kind: PodDisruptionBudget
    name: activator-pdb|webhook-pdb
  patch: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: Role
    name: knative-serving-activator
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
    name: knative-serving-activator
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
    name: net-istio-webhook-certs|webhook-certs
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
    name: knative-local-gateway
  patch: |
    apiVersion: v1
    kind: Service
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Service
    name: activator-service|autoscaler|controller|net-istio-webhook|webhook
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
    name: activator|controller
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
    name: config\.webhook\.istio\.networking\.internal\.knative\.dev|config\.webhook\.serving\.knative\.dev|validation\.webhook\.serving\.knative\.dev
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
