apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false
    argocd.argoproj.io/sync-wave: '-3'
  finalizers:
  - resources-finalizer.argocd.argoproj.io
  name: kubeflow
  namespace: argocd
spec:
  clusterResourceWhitelist:
  - group: cert-manager.io
    kind: ClusterIssuer
  - group: rbac.authorization.k8s.io
    kind: ClusterRole
  - group: rbac.authorization.k8s.io
    kind: ClusterRoleBinding
  - group: serving.kserve.io
    kind: ClusterServingRuntime
  - group: serving.kserve.io
    kind: ClusterStorageContainer
  - group: trainer.kubeflow.org
    kind: ClusterTrainingRuntime
  - group: apiextensions.k8s.io
    kind: CustomResourceDefinition
  - group: metacontroller.k8s.io
    kind: DecoratorController
  - group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
  - group: ''
    kind: Namespace
  - group: scheduling.k8s.io
    kind: PriorityClass
  - group: admissionregistration.k8s.io
    kind: ValidatingAdmissionPolicy
  - group: admissionregistration.k8s.io
    kind: ValidatingAdmissionPolicyBinding
  - group: admissionregistration.k8s.io
    kind: ValidatingWebhookConfiguration
  destinations:
  - namespace: auth
    server: https://kubernetes.default.svc
  - namespace: cert-manager
    server: https://kubernetes.default.svc
  - namespace: istio-system
    server: https://kubernetes.default.svc
  - namespace: knative-eventing
    server: https://kubernetes.default.svc
  - namespace: knative-serving
    server: https://kubernetes.default.svc
  - namespace: kube-system
    server: https://kubernetes.default.svc
  - namespace: kubeflow
    server: https://kubernetes.default.svc
  - namespace: kubeflow-system
    server: https://kubernetes.default.svc
  - namespace: oauth2-proxy
    server: https://kubernetes.default.svc
  sourceRepos:
  - https://git.example.com/platform/kubeflow.git
