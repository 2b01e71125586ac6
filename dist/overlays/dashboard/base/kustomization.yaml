apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/community-distribution//applications/dashboard/overlays/istio?ref=f09f3eeaa25cc852665f460497a42b7fc68639ac&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: poddefaults-webhook-kubeflow-poddefaults-admin
  patch: |
    - op: remove
      path: /rules
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: poddefaults-webhook-kubeflow-poddefaults-edit
  patch: |
    - op: remove
      path: /rules
- target:
    kind: ConfigMap
    name: dashboard-config
  patch: |
    apiVersion: v1
    kind: ConfigMap
    data:
      links: |-
        {
          "menuLinks": [
            {
              "type": "item",
              "text": "Notebooks",
              "icon": "book",
              "link": "/jupyter/"
            },
            {
              "type": "item",
              "text": "TensorBoards",
              "icon": "assessment",
              "link": "/tensorboards/"
            },
            {
              "type": "item",
              "text": "Volumes",
              "icon": "device:storage",
              "link": "/volumes/"
            },
            {
              "type": "item",
              "text": "Katib",
              "icon": "kubeflow:katib",
              "link": "/katib/"
            },
            {
              "type": "item",
              "text": "KServe",
              "icon": "kubeflow:models",
              "link": "/kserve-endpoints/"
            },
            {
              "type": "section",
              "text": "Pipelines",
              "icon": "kubeflow:pipeline-centered",
              "items": [
                {
                  "type": "item",
                  "text": "Pipelines",
                  "link": "/pipeline/#/pipelines"
                },
                {
                  "type": "item",
                  "text": "Experiments",
                  "link": "/pipeline/#/experiments"
                },
                {
                  "type": "item",
                  "text": "Runs",
                  "link": "/pipeline/#/runs"
                },
                {
                  "type": "item",
                  "text": "Recurring Runs",
                  "link": "/pipeline/#/recurringruns"
                },
                {
                  "type": "item",
                  "text": "Artifacts",
                  "link": "/pipeline/#/artifacts"
                },
                {
                  "type": "item",
                  "text": "Executions",
                  "link": "/pipeline/#/executions"
                }
              ]
            }
          ],
          "externalLinks": [],
          "quickLinks": [
            {
              "text": "Start a notebook",
              "link": "/jupyter/new",
              "desc": "Notebooks"
            },
            {
              "text": "Add a pipeline",
              "link": "/pipeline/#/pipelines",
              "desc": "Pipelines"
            },
            {
              "text": "See pipeline runs",
              "link": "/pipeline/#/runs",
              "desc": "Pipelines"
            }
          ],
          "documentationItems": [
            {
              "text": "Kubeflow",
              "desc": "Guides and reference",
              "link": "https://www.kubeflow.org/docs/"
            }
          ]
        }
    metadata:
      name: any
- target:
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: profiles\.kubeflow\.org
  patch: |
    - op: remove
      path: /spec/preserveUnknownFields
- target:
    group: apps
    kind: Deployment
    name: profiles-deployment
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      selector:
        matchLabels:
          app: null
          app.kubernetes.io/component: null
          app.kubernetes.io/managed-by: null
          app.kubernetes.io/name: null
          app.kubernetes.io/part-of: null
          kustomize.component: profiles
      template:
        metadata:
          labels:
            kustomize.component: profiles
    metadata:
      name: any
- target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: poddefaults-webhook-mutating-webhook-configuration
  patch: |
    - op: remove
      path: /webhooks/0/clientConfig/caBundle
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: dashboard|profiles-kfam
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: AuthorizationPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: cert-manager.io
    kind: Certificate
    name: poddefaults-webhook-cert
  patch: |
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: dashboard|poddefaults-webhook-cluster-role|poddefaults-webhook-kubeflow-poddefaults-admin|poddefaults-webhook-kubeflow-poddefaults-edit|poddefaults-webhook-kubeflow-poddefaults-view|profiles-profile-editor-role|profiles-profile-viewer-role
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
    name: dashboard|poddefaults-webhook-cluster-role-binding|profiles-cluster-rolebinding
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
    name: dashboard-config
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
- target:
    kind: ConfigMap
    name: dashboard-parameters|profiles-config|profiles-namespace-labels-data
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
    name: poddefaults\.kubeflow\.org|profiles\.kubeflow\.org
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
    name: dashboard|poddefaults-webhook-deployment
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apps
    kind: Deployment
    name: profiles-deployment
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
- target:
    group: cert-manager.io
    kind: Issuer
    name: poddefaults-webhook-selfsigned-issuer
  patch: |
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: poddefaults-webhook-mutating-webhook-configuration
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.k8s.io
    kind: NetworkPolicy
    name: dashboard|poddefaults|profiles-kfam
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
    name: dashboard|profiles-leader-election-role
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
    name: dashboard|profiles-leader-election-rolebinding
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
    name: dashboard|poddefaults-webhook-service|profiles-kfam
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
    name: dashboard|poddefaults-webhook-service-account|profiles-controller-service-account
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
    name: dashboard|profiles-kfam
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: VirtualService
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
