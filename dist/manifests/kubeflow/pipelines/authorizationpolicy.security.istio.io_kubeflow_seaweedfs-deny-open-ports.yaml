apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: seaweedfs-deny-open-ports
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '5'
spec:
  action: DENY
  rules:
  - to:
    - operation:
        notPorts:
        - '8333'
        - '8111'
  selector:
    matchLabels:
      app: seaweedfs
      application-crd-id: kubeflow-pipelines
