apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../base
patches:
- target:
    kind: AuthorizationPolicy|Certificate|ClusterRole|ClusterRoleBinding|ConfigMap|Deployment|Issuer|MutatingWebhookConfiguration|NetworkPolicy|Role|RoleBinding|Service|ServiceAccount|VirtualService
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: AuthorizationPolicy
    metadata:
      name: any
      annotations:
        config.kubernetes.io/local-config: 'true'
