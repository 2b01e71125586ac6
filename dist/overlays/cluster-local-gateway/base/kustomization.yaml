apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/istio/cluster-local-gateway/base?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: apps
    kind: Deployment
    name: cluster-local-gateway
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/image
      value: docker.io/istio/proxyv2:1.30.10
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: cluster-local-gateway
  patch: |
    apiVersion: security.istio.io/v1
    kind: AuthorizationPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apps
    kind: Deployment
    name: cluster-local-gateway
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
    name: cluster-local-gateway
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
    name: cluster-local-gateway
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
    group: rbac.authorization.k8s.io
    kind: Role
    name: cluster-local-gateway-sds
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
    name: cluster-local-gateway-sds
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
    name: cluster-local-gateway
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
    name: cluster-local-gateway-service-account
  patch: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
