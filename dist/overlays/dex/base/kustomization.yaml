apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//common/dex/overlays/oauth2-proxy?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    kind: ConfigMap
    name: dex
  patch: |
    apiVersion: v1
    kind: ConfigMap
    data:
      config.yaml: |
        issuer: http://dex.auth.svc.cluster.local:5556/dex
        storage:
          type: kubernetes
          config:
            inCluster: true
        web:
          http: 0.0.0.0:5556
        oauth2:
          skipApprovalScreen: true
          grantTypes:
          - authorization_code
          - refresh_token
        expiry:
          idTokens: 24h
        enablePasswordDB: true
        staticPasswords:
        - email: admin@example.com
          username: admin@example.com
          userID: 258d8dc916db
          hashFromEnv: PASSWORD_HASH_258D8DC916DB
        staticClients:
        - name: Kubeflow
          idEnv: OIDC_CLIENT_ID
          secretEnv: OIDC_CLIENT_SECRET
          redirectURIs:
          - /oauth2/callback
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: dex
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: dex
            envFrom:
            - secretRef:
                name: dex-oidc-client
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: dex
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: dex
            env:
            - name: PASSWORD_HASH_258D8DC916DB
              value: null
              valueFrom:
                configMapKeyRef: null
                secretKeyRef:
                  name: dex-user-258d8dc916db
                  key: hash
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: dex
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        metadata:
          annotations:
            cdk8s-kubeflow/config-hash: bf082f57ba4b4bbc
    metadata:
      name: any
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: dex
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
    name: dex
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
    name: dex
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
- target:
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: authcodes\.dex\.coreos\.com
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
    name: dex
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
- target:
    kind: Namespace
    name: auth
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
    name: allow-istio-and-oauth2-proxy|default-allow-same-namespace-auth
  patch: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Service
    name: dex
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
    name: dex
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
    name: dex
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
    name: dex-oidc-client|dex-passwords
  patch: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: any
      annotations:
        config.kubernetes.io/local-config: 'true'
