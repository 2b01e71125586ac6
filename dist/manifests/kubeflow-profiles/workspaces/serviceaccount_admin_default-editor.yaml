apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    argocd.argoproj.io/sync-wave: '3'
  name: default-editor
  namespace: admin
