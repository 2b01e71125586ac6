apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kubeflow-pipelines-profile-controller
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '4'
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app: metacontroller
          application-crd-id: kubeflow-pipelines
          kustomize.component: metacontroller
  podSelector:
    matchLabels:
      app: kubeflow-pipelines-profile-controller
      app.kubernetes.io/component: ml-pipeline
      app.kubernetes.io/name: kubeflow-pipelines
      application-crd-id: kubeflow-pipelines
  policyTypes:
  - Ingress
