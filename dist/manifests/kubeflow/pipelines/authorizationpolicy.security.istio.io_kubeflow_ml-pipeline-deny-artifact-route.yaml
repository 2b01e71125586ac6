apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: ml-pipeline-deny-artifact-route
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '5'
spec:
  action: DENY
  rules:
  - from:
    - source:
        notPrincipals:
        - cluster.local/ns/kubeflow/sa/ml-pipeline-persistenceagent
    to:
    - operation:
        paths:
        - '*:read'
        - '*%3Aread'
        - '*%3aread'
        ports:
        - '8888'
  selector:
    matchLabels:
      app: ml-pipeline
      app.kubernetes.io/component: ml-pipeline
      app.kubernetes.io/name: kubeflow-pipelines
      application-crd-id: kubeflow-pipelines
