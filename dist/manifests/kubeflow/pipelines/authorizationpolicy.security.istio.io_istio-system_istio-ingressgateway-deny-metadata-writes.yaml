apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata:
  name: istio-ingressgateway-deny-metadata-writes
  namespace: istio-system
  annotations:
    argocd.argoproj.io/sync-wave: '5'
spec:
  action: DENY
  rules:
  - to:
    - operation:
        notPaths:
        - /ml_metadata.MetadataStoreService/Get*
        paths:
        - /ml_metadata*
  selector:
    matchLabels:
      app: istio-ingressgateway
      istio: ingressgateway
