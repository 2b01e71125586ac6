apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/cert-manager/base?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
- https://github.com/kubeflow/community-distribution//common/cert-manager/overlays/kubeflow?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: cert-manager-edit
  patch: |
    - op: test
      path: /rules/2/apiGroups
      value:
      - acme.cert-manager.io
    - op: replace
      path: /rules/2
      value:
        apiGroups:
        - acme.cert-manager.io
        resources:
        - challenges
        verbs:
        - delete
        - deletecollection
        - patch
        - update
    - op: add
      path: /rules/-
      value:
        apiGroups:
        - acme.cert-manager.io
        resources:
        - orders
        verbs:
        - delete
        - deletecollection
- target:
    group: apps
    kind: Deployment
    name: cert-manager
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/args/3
      value: --acme-http01-solver-image=quay.io/jetstack/cert-manager-acmesolver:v1.20.3
    - op: replace
      path: /spec/template/spec/containers/0/image
      value: quay.io/jetstack/cert-manager-controller:v1.20.3
- target:
    group: apps
    kind: Deployment
    name: cert-manager-cainjector
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/image
      value: quay.io/jetstack/cert-manager-cainjector:v1.20.3
- target:
    group: apps
    kind: Deployment
    name: cert-manager-webhook
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/image
      value: quay.io/jetstack/cert-manager-webhook:v1.20.3
- target:
    group: cert-manager.io
    kind: ClusterIssuer
    name: kubeflow-self-signing-issuer
  patch: |
    apiVersion: cert-manager.io/v1
    kind: ClusterIssuer
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: cert-manager-cainjector|cert-manager-cluster-view|cert-manager-controller-approve:cert-manager-io|cert-manager-controller-certificates|cert-manager-controller-certificatesigningrequests|cert-manager-controller-challenges|cert-manager-controller-clusterissuers|cert-manager-controller-ingress-shim|cert-manager-controller-issuers|cert-manager-controller-orders|cert-manager-view|cert-manager-webhook:subjectaccessreviews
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
    name: cert-manager-edit
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRoleBinding
    name: cert-manager-cainjector|cert-manager-controller-approve:cert-manager-io|cert-manager-controller-certificates|cert-manager-controller-certificatesigningrequests|cert-manager-controller-challenges|cert-manager-controller-clusterissuers|cert-manager-controller-ingress-shim|cert-manager-controller-issuers|cert-manager-controller-orders|cert-manager-webhook:subjectaccessreviews
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: certificaterequests\.cert-manager\.io|certificates\.cert-manager\.io|challenges\.acme\.cert-manager\.io|clusterissuers\.cert-manager\.io|issuers\.cert-manager\.io|orders\.acme\.cert-manager\.io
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
    name: cert-manager|cert-manager-cainjector|cert-manager-webhook
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
- target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: cert-manager-webhook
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
    name: cert-manager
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
    name: cert-manager-webhook|default-allow-same-namespace-cert-manager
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
    name: cert-manager-tokenrequest|cert-manager-webhook:dynamic-serving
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
    kind: Role
    name: cert-manager-cainjector:leaderelection|cert-manager:leaderelection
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
    name: cert-manager-tokenrequest|cert-manager-webhook:dynamic-serving
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: RoleBinding
    name: cert-manager-cainjector:leaderelection|cert-manager:leaderelection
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
    name: cert-manager|cert-manager-cainjector|cert-manager-webhook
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
    name: cert-manager|cert-manager-cainjector|cert-manager-webhook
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
    name: cert-manager-webhook
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
