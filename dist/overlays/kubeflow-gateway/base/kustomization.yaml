apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/istio/kubeflow-istio-resources/base?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-istio-admin
  patch: |
    - op: remove
      path: /rules
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-istio-admin|kubeflow-istio-edit|kubeflow-istio-view
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.istio.io
    kind: Gateway
    name: kubeflow-gateway
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: Gateway
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
