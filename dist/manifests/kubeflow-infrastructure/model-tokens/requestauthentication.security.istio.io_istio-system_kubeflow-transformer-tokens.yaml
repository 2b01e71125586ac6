apiVersion: security.istio.io/v1
kind: RequestAuthentication
metadata:
  name: kubeflow-transformer-tokens
  namespace: istio-system
  annotations:
    argocd.argoproj.io/sync-wave: '5'
spec:
  jwtRules:
  - forwardOriginalToken: true
    fromHeaders:
    - name: Authorization
      prefix: 'Bearer '
    issuer: http://dex.auth.svc.cluster.local:5556/dex
    jwks_uri: http://dex.auth.svc.cluster.local:5556/dex/keys
    outputClaimToHeaders:
    - claim: email
      header: kubeflow-userid
    - claim: groups
      header: kubeflow-groups
  selector:
    matchLabels:
      component: transformer
