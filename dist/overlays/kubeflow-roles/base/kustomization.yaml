apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/kubeflow-roles/base?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-admin
  patch: |
    - op: remove
      path: /rules
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-edit
  patch: |
    - op: remove
      path: /rules
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-kubernetes-edit
  patch: |
    - op: test
      path: /rules/8/apiGroups
      value:
      - networking.k8s.io
    - op: test
      path: /rules/8/resources/0
      value: ingresses
    - op: remove
      path: /rules/8/resources/0
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-view
  patch: |
    - op: remove
      path: /rules
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-admin|kubeflow-edit|kubeflow-kubernetes-admin|kubeflow-kubernetes-view|kubeflow-view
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
    kind: ClusterRole
    name: kubeflow-kubernetes-edit
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
