apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kubeflow-trainer-controller-manager-for-api-server
  namespace: kubeflow-system
  annotations:
    argocd.argoproj.io/sync-wave: '4'
spec:
  ingress:
  - ports:
    - port: 9443
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: manager
      app.kubernetes.io/name: trainer
      app.kubernetes.io/part-of: kubeflow
  policyTypes:
  - Ingress
