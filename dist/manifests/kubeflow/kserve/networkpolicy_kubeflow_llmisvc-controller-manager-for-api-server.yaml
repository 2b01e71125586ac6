apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: llmisvc-controller-manager-for-api-server
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '4'
spec:
  ingress:
  - ports:
    - port: 9443
      protocol: TCP
  podSelector:
    matchLabels:
      app: kserve
      app.kubernetes.io/name: kserve
      control-plane: llmisvc-controller-manager
      controller-tools.k8s.io: '1.0'
  policyTypes:
  - Ingress
