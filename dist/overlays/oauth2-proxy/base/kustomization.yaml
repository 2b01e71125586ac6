apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/oauth2-proxy/overlays/m2m-dex-only?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    kind: ConfigMap
    name: oauth2-proxy-parameters
  patch: |
    apiVersion: v1
    kind: ConfigMap
    data:
      ALLOW_SELF_SIGNED_ISSUER: 'false'
    metadata:
      name: any
- target:
    group: security.istio.io
    kind: RequestAuthentication
    name: dex-jwt
  patch: |
    - op: replace
      path: /spec/jwtRules/0/issuer
      value: http://dex.auth.svc.cluster.local:5556/dex
    - op: add
      path: /spec/jwtRules/0/jwksUri
      value: http://dex.auth.svc.cluster.local:5556/dex/keys
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: istio-ingressgateway-oauth2-proxy|istio-ingressgateway-require-jwt
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: AuthorizationPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ConfigMap
    name: oauth2-proxy|oauth2-proxy-theme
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
    name: oauth2-proxy-parameters
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
- target:
    group: apps
    kind: Deployment
    name: oauth2-proxy
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Namespace
    name: oauth2-proxy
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
    name: allow-istio-ingressgateway|default-allow-same-namespace-oauth2-proxy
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
    kind: RequestAuthentication
    name: dex-jwt
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: RequestAuthentication
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
- target:
    kind: Service
    name: oauth2-proxy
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
    name: oauth2-proxy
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
    name: oauth2-proxy
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: VirtualService
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Secret
    name: oauth2-proxy
  patch: |
    apiVersion: v1
    kind: Secret
    $patch: delete
    metadata:
      name: any
