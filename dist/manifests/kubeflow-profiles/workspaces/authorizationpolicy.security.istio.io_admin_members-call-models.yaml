apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: members-call-models
  namespace: admin
  annotations:
    argocd.argoproj.io/sync-wave: '5'
spec:
  rules:
  - from:
    - source:
        requestPrincipals:
        - '*'
    to:
    - operation:
        ports:
        - '8012'
        - '8013'
    when:
    - key: request.headers[kubeflow-userid]
      values:
      - admin@example.com
