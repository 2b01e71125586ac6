apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: profiles-deployment-deny-self-service
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '5'
spec:
  action: DENY
  rules:
  - to:
    - operation:
        methods:
        - POST
        - DELETE
        paths:
        - /kfam/v1/profiles*
        ports:
        - '8081'
  selector:
    matchLabels:
      app: profile-controller
      app.kubernetes.io/component: controller-manager
      app.kubernetes.io/managed-by: kustomize
      app.kubernetes.io/name: profile-controller
      app.kubernetes.io/part-of: kubeflow-dashboard
