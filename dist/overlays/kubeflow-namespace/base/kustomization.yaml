apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/kubeflow-namespace/base?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: networking.k8s.io
    kind: NetworkPolicy
    name: default-allow-same-namespace
  patch: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    spec:
      podSelector:
        matchExpressions:
        - key: app
          operator: NotIn
          values:
          - kubeflow-pipelines-profile-controller
    metadata:
      name: any
- target:
    kind: Namespace
    name: kubeflow|kubeflow-system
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
    name: default-allow-same-namespace-kubeflow-system|jobset-webhook|trainer-webhook
  patch: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.k8s.io
    kind: NetworkPolicy
    name: cache-server|jupyter-web-app|katib-controller|katib-db-manager|katib-ui|kserve|kserve-models-web-application|metadata-grpc-server|metatada-envoy|ml-pipeline|ml-pipeline-ui|model-catalog|model-registry|model-registry-ui|pvcviewer-webhook|spark-operator-webhook|tensorboards-web-app|training-operator-webhook|volumes-web-app
  patch: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.k8s.io
    kind: NetworkPolicy
    name: default-allow-same-namespace
  patch: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
