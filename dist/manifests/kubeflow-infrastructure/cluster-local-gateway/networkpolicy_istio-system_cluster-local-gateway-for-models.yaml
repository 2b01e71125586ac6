apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: cluster-local-gateway-for-models
  namespace: istio-system
  annotations:
    argocd.argoproj.io/sync-wave: '4'
spec:
  ingress:
  - from:
    - namespaceSelector:
        matchLabels:
          app.kubernetes.io/part-of: kubeflow-profile
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: knative-serving
    ports:
    - port: 8081
      protocol: TCP
  podSelector:
    matchLabels:
      app: cluster-local-gateway
      istio: cluster-local-gateway
  policyTypes:
  - Ingress
