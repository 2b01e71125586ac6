apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: activator-for-models
  namespace: knative-serving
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
          kubernetes.io/metadata.name: istio-system
      podSelector:
        matchExpressions:
        - key: istio
          operator: Exists
    ports:
    - port: 8012
      protocol: TCP
    - port: 8013
      protocol: TCP
  podSelector:
    matchLabels:
      app: activator
      role: activator
  policyTypes:
  - Ingress
