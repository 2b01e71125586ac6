apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/istio/istio-crds/base?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
- https://github.com/kubeflow/community-distribution//common/istio/istio-namespace/base?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
- https://github.com/kubeflow/community-distribution//common/istio/istio-install/overlays/oauth2-proxy?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: apps
    kind: DaemonSet
    name: istio-cni-node
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/image
      value: docker.io/istio/install-cni:1.30.10
- target:
    group: apps
    kind: Deployment
    name: istio-ingressgateway
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/image
      value: docker.io/istio/proxyv2:1.30.10
- target:
    group: apps
    kind: Deployment
    name: istiod
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/image
      value: docker.io/istio/pilot:1.30.10
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: global-deny-all|istio-ingressgateway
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
    name: istio-cni|istio-cni-repair-role|istio-reader-clusterrole-istio-system|istiod-clusterrole-istio-system|istiod-gateway-controller-istio-system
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
    name: istio-cni|istio-cni-repair-rolebinding|istio-reader-clusterrole-istio-system|istiod-clusterrole-istio-system|istiod-gateway-controller-istio-system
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
    name: istio
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ConfigMap
    name: istio-sidecar-injector|values
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
- target:
    kind: ConfigMap
    name: istio-cni-config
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
    name: authorizationpolicies\.security\.istio\.io|destinationrules\.networking\.istio\.io|envoyfilters\.networking\.istio\.io|gateways\.networking\.istio\.io|peerauthentications\.security\.istio\.io|proxyconfigs\.networking\.istio\.io|requestauthentications\.security\.istio\.io|serviceentries\.networking\.istio\.io|sidecars\.networking\.istio\.io|telemetries\.telemetry\.istio\.io|trafficextensions\.extensions\.istio\.io|virtualservices\.networking\.istio\.io|wasmplugins\.extensions\.istio\.io|workloadentries\.networking\.istio\.io|workloadgroups\.networking\.istio\.io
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
    kind: DaemonSet
    name: istio-cni-node
  patch: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
- target:
    group: apps
    kind: Deployment
    name: istio-ingressgateway|istiod
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
- target:
    group: networking.istio.io
    kind: Gateway
    name: istio-ingressgateway
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: Gateway
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: autoscaling
    kind: HorizontalPodAutoscaler
    name: istio-ingressgateway|istiod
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
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: istio-sidecar-injector
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Namespace
    name: istio-system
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
    name: allow-istiod-control-plane|allow-knative-to-istio-gateways|default-allow-same-namespace-istio-system|istiod-webhook-apiserver
  patch: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: Role
    name: istio-ingressgateway-sds|istiod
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
    name: istio-ingressgateway-sds|istiod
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
    name: istio-ingressgateway|istiod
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
    name: istio-ingressgateway-service-account|istio-reader-service-account|istiod
  patch: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ServiceAccount
    name: istio-cni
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
    kind: Sidecar
    name: default
  patch: |
    apiVersion: networking.istio.io/v1
    kind: Sidecar
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.istio.io
    kind: Sidecar
    name: ml-pipeline-ui-exception|notebook-controller-exception
  patch: |
    apiVersion: networking.istio.io/v1
    kind: Sidecar
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: admissionregistration.k8s.io
    kind: ValidatingWebhookConfiguration
    name: istio-validator-istio-system
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
replacements:
- sourceValue: docker.io/istio
  targets:
  - select:
      kind: ConfigMap
      namespace: istio-system
      name: istio-sidecar-injector
    fieldPaths:
    - data.values.global.hub
    options:
      create: true
- sourceValue: 1.30.10
  targets:
  - select:
      kind: ConfigMap
      namespace: istio-system
      name: istio-sidecar-injector
    fieldPaths:
    - data.values.global.tag
    options:
      create: true
- sourceValue: docker.io/istio
  targets:
  - select:
      kind: ConfigMap
      namespace: istio-system
      name: values
    fieldPaths:
    - data.merged-values.global.hub
    options:
      create: true
- sourceValue: 1.30.10
  targets:
  - select:
      kind: ConfigMap
      namespace: istio-system
      name: values
    fieldPaths:
    - data.merged-values.global.tag
    options:
      create: true
- sourceValue: docker.io/istio
  targets:
  - select:
      kind: ConfigMap
      namespace: istio-system
      name: values
    fieldPaths:
    - data.original-values.global.hub
    options:
      create: true
- sourceValue: 1.30.10
  targets:
  - select:
      kind: ConfigMap
      namespace: istio-system
      name: values
    fieldPaths:
    - data.original-values.global.tag
    options:
      create: true
