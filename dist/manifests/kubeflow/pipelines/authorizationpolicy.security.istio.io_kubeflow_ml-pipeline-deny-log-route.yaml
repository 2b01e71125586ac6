apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: ml-pipeline-deny-log-route
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '5'
spec:
  action: DENY
  rules:
  - to:
    - operation:
        paths:
        - /apis/v1alpha1*
        - /apis%2F*
        - /apis%2f*
        ports:
        - '8888'
  selector:
    matchLabels:
      app: ml-pipeline
      app.kubernetes.io/component: ml-pipeline
      app.kubernetes.io/name: kubeflow-pipelines
      application-crd-id: kubeflow-pipelines
