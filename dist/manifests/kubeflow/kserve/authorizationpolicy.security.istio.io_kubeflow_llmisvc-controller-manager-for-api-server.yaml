apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: llmisvc-controller-manager-for-api-server
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '5'
spec:
  action: ALLOW
  rules:
  - to:
    - operation:
        ports:
        - '9443'
  selector:
    matchLabels:
      app: kserve
      app.kubernetes.io/name: kserve
      control-plane: llmisvc-controller-manager
      controller-tools.k8s.io: '1.0'
