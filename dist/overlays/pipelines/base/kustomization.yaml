apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- https://github.com/kubeflow/pipelines//manifests/kustomize/env/cert-manager/platform-agnostic-multi-user?ref=4a3592cb2dd0a91a4652ab93893ec8beda1f3158&timeout=50s&submodules=false
patches:
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: aggregate-to-kubeflow-pipelines-edit
  patch: |
    - op: add
      path: /rules/-
      value:
        apiGroups:
        - kubeflow.org
        resources:
        - viewers
        verbs:
        - create
        - delete
    - op: add
      path: /rules/-
      value:
        apiGroups:
        - pipelines.kubeflow.org
        resources:
        - visualizations
        verbs:
        - create
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: aggregate-to-kubeflow-pipelines-view
  patch: |
    - op: test
      path: /rules/3/resources
      value:
      - visualizations
    - op: remove
      path: /rules/3
    - op: test
      path: /rules/2/resources
      value:
      - viewers
    - op: replace
      path: /rules/2/verbs
      value:
      - get
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-pipelines-edit
  patch: |
    - op: remove
      path: /rules
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: kubeflow-pipelines-view
  patch: |
    - op: remove
      path: /rules
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: ml-pipeline-ui
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    rules:
    - apiGroups:
      - ''
      resources:
      - pods
      - pods/log
      verbs:
      - get
    - apiGroups:
      - ''
      resources:
      - events
      verbs:
      - list
    - apiGroups:
      - kubeflow.org
      resources:
      - viewers
      verbs:
      - get
      - list
      - watch
      - create
      - delete
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: kubeflow-pipelines-profile-controller
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: profile-controller
            command:
            - python
            - -c
            - 'import sys; sys.path.insert(0, ''/hooks''); import sync; sync.s3.put_bucket_policy = lambda **_: None; sync.main()'
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: ml-pipeline
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: ml-pipeline-api-server
            env:
            - name: REQUIRE_NAMESPACE_FOR_PIPELINES
              value: 'true'
              valueFrom: null
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: ml-pipeline
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: ml-pipeline-api-server
            startupProbe:
              periodSeconds: 5
              failureThreshold: 360
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: ml-pipeline
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      progressDeadlineSeconds: 2400
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: ml-pipeline-ui
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          volumes:
          - name: guard
            configMap:
              name: ml-pipeline-ui-guard
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: ml-pipeline-ui
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: ml-pipeline-ui
            volumeMounts:
            - name: guard
              mountPath: /etc/guard
              readOnly: true
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: ml-pipeline-ui
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: ml-pipeline-ui
            env:
            - name: NODE_OPTIONS
              value: --require=/etc/guard/guard.cjs
              valueFrom: null
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: ml-pipeline-ui
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: ml-pipeline-ui
            env:
            - name: ARGO_KEYFORMAT
              value: private-artifacts/{{workflow.namespace}}/{{workflow.name}}/{{workflow.creationTimestamp.Y}}/{{workflow.creationTimestamp.m}}/{{workflow.creationTimestamp.d}}/{{pod.name}}
              valueFrom: null
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: ml-pipeline-ui
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        metadata:
          annotations:
            cdk8s-kubeflow/config-hash: 466714ebf9f1f2bb
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: mysql
  patch: |
    - op: replace
      path: /spec/template/spec/containers/0/image
      value: mysql:8.4.11
- target:
    group: apps
    kind: Deployment
    name: mysql
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: mysql
            env:
            - name: MYSQL_ALLOW_EMPTY_PASSWORD
              $patch: delete
            - name: MYSQL_ROOT_PASSWORD
              value: null
              valueFrom:
                configMapKeyRef: null
                secretKeyRef:
                  name: mysql-secret
                  key: password
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: seaweedfs
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: seaweedfs
            env:
            - name: AWS_ACCESS_KEY_ID
              value: null
              valueFrom:
                configMapKeyRef: null
                secretKeyRef:
                  name: mlpipeline-minio-artifact
                  key: accesskey
            - name: AWS_SECRET_ACCESS_KEY
              value: null
              valueFrom:
                configMapKeyRef: null
                secretKeyRef:
                  name: mlpipeline-minio-artifact
                  key: secretkey
    metadata:
      name: any
- target:
    group: apps
    kind: Deployment
    name: seaweedfs
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    spec:
      template:
        spec:
          containers:
          - name: seaweedfs
            lifecycle:
              postStart:
                exec:
                  command:
                  - /bin/sh
                  - -c
                  - |
                    s3() {
                      path=$1; shift
                      curl -fsS -m 10 -o /dev/null --aws-sigv4 aws:amz:us-east-1:s3 -u "${AWS_ACCESS_KEY_ID:?}:${AWS_SECRET_ACCESS_KEY:?}" \
                        -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD' "$@" "http://127.0.0.1:8333/$path"
                    }
                    users='"Effect":"Allow","Principal":"arn:aws:iam::*:user/*"'
                    bucket=arn:aws:s3:::mlpipeline
                    a='private-artifacts/${aws:username}/*'
                    b='private/${aws:username}/*'
                    policy=$(cat <<EOF
                    {"Version":"2012-10-17","Statement":[
                    {$users,"Action":"s3:ListBucket","Resource":"$bucket","Condition":{"StringLike":{"s3:prefix":["$a","$b","artifacts/*","shared/*"]}}},
                    {$users,"Action":"s3:ListBucket","Resource":"$bucket","Condition":{"StringEquals":{"s3:RequestMethod":"HEAD"}}},
                    {$users,"Action":"s3:DeleteObject","Resource":["$bucket/$a","$bucket/$b"]}
                    ]}
                    EOF
                    )
                    for attempt in $(seq 60); do
                      if { s3 mlpipeline -I || s3 mlpipeline -X PUT; } &&
                        s3 'mlpipeline?policy=' -X PUT -H 'Content-Type: application/json' --data-binary "$policy"; then
                        echo 's3.configure -user kubeflow-admin -delete -apply' | /usr/bin/weed shell >/dev/null 2>&1
                        touch /tmp/initialization-complete
                        exit 0
                      fi
                      sleep 2
                    done
                    exit 1
    metadata:
      name: any
- target:
    group: rbac.authorization.k8s.io
    kind: Role
    name: ml-pipeline-ui
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    rules:
    - apiGroups:
      - ''
      resources:
      - pods
      - pods/log
      verbs:
      - get
    - apiGroups:
      - ''
      resources:
      - events
      verbs:
      - list
    - apiGroups:
      - kubeflow.org
      resources:
      - viewers
      verbs:
      - get
      - list
      - watch
      - create
      - delete
    metadata:
      name: any
- target:
    group: security.istio.io
    kind: AuthorizationPolicy
    name: metadata-grpc-service|ml-pipeline|ml-pipeline-ui|ml-pipeline-visualizationserver|mysql|seaweedfs-service|service-cache-server
  patch: |
    apiVersion: security.istio.io/v1beta1
    kind: AuthorizationPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: cert-manager.io
    kind: Certificate
    name: kfp-cache-cert
  patch: |
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: aggregate-to-kubeflow-pipelines-edit|aggregate-to-kubeflow-pipelines-view|ml-pipeline-ui
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRole
    name: argo-aggregate-to-admin|argo-aggregate-to-edit|argo-aggregate-to-view|argo-cluster-role|kubeflow-metacontroller|kubeflow-pipelines-cache-role|kubeflow-pipelines-edit|kubeflow-pipelines-metadata-writer-role|kubeflow-pipelines-view|ml-pipeline|ml-pipeline-persistenceagent-role|ml-pipeline-scheduledworkflow-role|ml-pipeline-viewer-controller-role
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: ClusterRoleBinding
    name: argo-binding|kubeflow-pipelines-cache-binding|kubeflow-pipelines-metadata-writer-binding|meta-controller-cluster-role-binding|ml-pipeline|ml-pipeline-persistenceagent-binding|ml-pipeline-scheduledworkflow-binding|ml-pipeline-ui|ml-pipeline-viewer-crd-binding
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ConfigMap
    name: kfp-launcher|kubeflow-pipelines-profile-controller-code|kubeflow-pipelines-profile-controller-env|kubeflow-pipelines-public|metadata-envoy-configmap|metadata-grpc-configmap|ml-pipeline-ui-configmap|pipeline-api-server-config|pipeline-install-config|workflow-controller-configmap
  patch: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apiextensions.k8s.io
    kind: CustomResourceDefinition
    name: clusterworkflowtemplates\.argoproj\.io|compositecontrollers\.metacontroller\.k8s\.io|controllerrevisions\.metacontroller\.k8s\.io|cronworkflows\.argoproj\.io|decoratorcontrollers\.metacontroller\.k8s\.io|scheduledworkflows\.kubeflow\.org|viewers\.kubeflow\.org|workflowartifactgctasks\.argoproj\.io|workfloweventbindings\.argoproj\.io|workflows\.argoproj\.io|workflowtaskresults\.argoproj\.io|workflowtasksets\.argoproj\.io|workflowtemplates\.argoproj\.io
  patch: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Prune=false,Delete=false
        argocd.argoproj.io/compare-options: IgnoreExtraneous
- target:
    group: metacontroller.k8s.io
    kind: DecoratorController
    name: kubeflow-pipelines-profile-controller
  patch: |
    apiVersion: metacontroller.k8s.io/v1alpha1
    kind: DecoratorController
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apps
    kind: Deployment
    name: cache-server|metadata-grpc-deployment|metadata-writer|ml-pipeline-persistenceagent|ml-pipeline-scheduledworkflow
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apps
    kind: Deployment
    name: kubeflow-pipelines-profile-controller|ml-pipeline|ml-pipeline-ui
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
- target:
    group: apps
    kind: Deployment
    name: metadata-envoy-deployment|ml-pipeline-viewer-crd|ml-pipeline-visualizationserver|workflow-controller
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apps
    kind: Deployment
    name: mysql|seaweedfs
  patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
- target:
    group: networking.istio.io
    kind: DestinationRule
    name: metadata-grpc-service|ml-pipeline|ml-pipeline-mysql|ml-pipeline-seaweedfs|ml-pipeline-ui|ml-pipeline-visualizationserver
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: DestinationRule
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: cert-manager.io
    kind: Issuer
    name: kfp-cache-selfsigned-issuer
  patch: |
    apiVersion: cert-manager.io/v1
    kind: Issuer
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '9'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: admissionregistration.k8s.io
    kind: MutatingWebhookConfiguration
    name: cache-webhook-kubeflow
  patch: |
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '8'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.k8s.io
    kind: NetworkPolicy
    name: seaweedfs
  patch: |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: PersistentVolumeClaim
    name: mysql-pv-claim|seaweedfs-pvc
  patch: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '7'
        argocd.argoproj.io/sync-options: Prune=false,Delete=false,Validate=false
        argocd.argoproj.io/compare-options: IgnoreExtraneous
        argocd.argoproj.io/ignore-healthcheck: 'true'
- target:
    group: scheduling.k8s.io
    kind: PriorityClass
    name: workflow-controller
  patch: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: Role
    name: argo-role|kubeflow-pipelines-cache-role|kubeflow-pipelines-metadata-writer-role|kubeflow-pipelines-public|ml-pipeline|ml-pipeline-persistenceagent-role|ml-pipeline-scheduledworkflow-role|ml-pipeline-viewer-controller-role|pipeline-runner
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: rbac.authorization.k8s.io
    kind: Role
    name: ml-pipeline-ui
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
- target:
    group: rbac.authorization.k8s.io
    kind: RoleBinding
    name: argo-binding|kubeflow-pipelines-cache-binding|kubeflow-pipelines-metadata-writer-binding|kubeflow-pipelines-public|ml-pipeline|ml-pipeline-persistenceagent-binding|ml-pipeline-scheduledworkflow-binding|ml-pipeline-ui|ml-pipeline-viewer-crd-binding|pipeline-runner-binding
  patch: |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '2'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Service
    name: cache-server|kubeflow-pipelines-profile-controller|metadata-envoy-service|metadata-grpc-service|ml-pipeline|ml-pipeline-ui|ml-pipeline-visualizationserver|mysql|seaweedfs
  patch: |
    apiVersion: v1
    kind: Service
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '4'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: ServiceAccount
    name: argo|kubeflow-pipelines-cache|kubeflow-pipelines-container-builder|kubeflow-pipelines-metadata-writer|kubeflow-pipelines-viewer|meta-controller-service|metadata-grpc-server|ml-pipeline|ml-pipeline-persistenceagent|ml-pipeline-scheduledworkflow|ml-pipeline-ui|ml-pipeline-viewer-crd-service-account|ml-pipeline-visualizationserver|mysql|pipeline-runner|seaweedfs
  patch: |
    apiVersion: v1
    kind: ServiceAccount
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '3'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: apps
    kind: StatefulSet
    name: metacontroller
  patch: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '6'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    group: networking.istio.io
    kind: VirtualService
    name: metadata-grpc|ml-pipeline-ui
  patch: |
    apiVersion: networking.istio.io/v1alpha3
    kind: VirtualService
    metadata:
      name: any
      annotations:
        argocd.argoproj.io/sync-wave: '5'
        argocd.argoproj.io/sync-options: Validate=false
- target:
    kind: Secret
    name: mlpipeline-minio-artifact|mysql-secret
  patch: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: any
      annotations:
        config.kubernetes.io/local-config: 'true'
