// Objects that the API server takes, which between them set the fields that people set.

import { parseYamlDocuments } from '../../src/kubernetes/yaml';

const template = (pod = '') =>
  `{metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: registry.example.com/web:1}], ${pod}}}`;
const SELECTOR = 'selector: {matchLabels: {app: web}}';
const CLAIM =
  'accessModes: [ReadWriteOnce], storageClassName: fast, volumeMode: Filesystem, resources: {requests: {storage: 1Gi}}';
const RBAC = 'apiVersion: rbac.authorization.k8s.io/v1';

const TEXT = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web}, annotations: {example.com/owner: team}}
spec:
  replicas: 2
  ${SELECTOR}
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 25%}}
  template:
    metadata: {labels: {app: web, tier: front}, annotations: {note: text}}
    spec:
      serviceAccountName: default
      restartPolicy: Always
      dnsPolicy: ClusterFirst
      nodeSelector: {disk: ssd}
      securityContext: {runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
      tolerations: [{key: gpu, operator: Equal, value: present, effect: NoSchedule}]
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 1, podAffinityTerm: {topologyKey: zone, labelSelector: {matchLabels: {app: web}}}}
      initContainers: [{name: prepare, image: registry.example.com/web:1, command: [prepare]}]
      containers:
      - name: web
        image: registry.example.com/web:1
        imagePullPolicy: IfNotPresent
        args: [serve]
        ports: [{name: http, containerPort: 8080, protocol: TCP}]
        env:
        - {name: MODE, value: fast}
        - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: LOGIN, valueFrom: {secretKeyRef: {name: login, key: user}}}
        envFrom: [{configMapRef: {name: settings}}]
        resources: {requests: {cpu: 100m, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 1}}
        livenessProbe: {httpGet: {path: /, port: http, scheme: HTTP}, periodSeconds: 5, successThreshold: 1}
        readinessProbe: {tcpSocket: {port: 8080}}
        lifecycle: {preStop: {exec: {command: [stop]}}}
        securityContext: {allowPrivilegeEscalation: false, privileged: false}
        volumeMounts: [{name: data, mountPath: /data, subPath: web}, {name: settings, mountPath: /etc/web}]
      volumes:
      - {name: data, persistentVolumeClaim: {claimName: data}}
      - {name: settings, configMap: {name: settings, defaultMode: 0644, items: [{key: a, path: a.conf}]}}
      - {name: login, secret: {secretName: login}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  ${SELECTOR}
  serviceName: web
  podManagementPolicy: Parallel
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  volumeClaimTemplates: [{metadata: {name: data}, spec: {${CLAIM}}}]
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: registry.example.com/web:1, volumeMounts: [{name: data, mountPath: /data}]}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: web}
spec:
  selector: {matchExpressions: [{key: app, operator: In, values: [web]}]}
  updateStrategy: {type: OnDelete}
  template: ${template('volumes: [{name: logs, hostPath: {path: /var/log, type: Directory}}]')}
---
apiVersion: batch/v1
kind: Job
metadata: {name: web}
spec: {backoffLimit: 2, completions: 2, ttlSecondsAfterFinished: 6000, template: ${template('restartPolicy: Never')}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: web}
spec:
  schedule: 0 3 * * mon-fri
  timeZone: Europe/Zurich
  concurrencyPolicy: Forbid
  jobTemplate: {spec: {template: ${template('restartPolicy: OnFailure')}}}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: restricted}
spec:
  hostNetwork: false
  automountServiceAccountToken: false
  securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
  volumes: [{name: scratch, emptyDir: {}}]
  containers:
  - name: web
    image: registry.example.com/web:1
    args: [serve]
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}}
---
apiVersion: v1
kind: Pod
metadata: {name: agent, namespace: baseline}
spec:
  hostPID: false
  automountServiceAccountToken: false
  securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: '1'}], seLinuxOptions: {type: container_t}}
  containers:
  - name: agent
    image: registry.example.com/web:1
    ports: [{containerPort: 80, hostPort: 0}]
    securityContext: {privileged: false, capabilities: {add: [CHOWN]}, seccompProfile: {type: RuntimeDefault}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: ClusterIP
  selector: {app: web}
  ports: [{name: http, port: 80, targetPort: http, protocol: TCP}, {name: admin, port: 81, targetPort: 8081}]
---
apiVersion: v1
kind: Service
metadata: {name: peers}
spec: {clusterIP: None, selector: {app: web}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  tls: [{hosts: [web.example.com], secretName: web-tls}]
  rules:
  - host: web.example.com
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  podSelector: {matchLabels: {app: web}}
  policyTypes: [Ingress]
  ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}, {podSelector: {}}], ports: [{port: 80, protocol: TCP}]}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {a: text}
binaryData: {b: YQ==}
---
apiVersion: v1
kind: Secret
metadata: {name: web-tls}
type: kubernetes.io/tls
stringData: {tls.crt: a, tls.key: b}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {${CLAIM}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: share}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  persistentVolumeReclaimPolicy: Retain
  nfs: {server: nfs.example.com, path: /share}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: slow}
provisioner: example.com/disk
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
parameters: {type: hdd}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: other}
  minReplicas: 2
  maxReplicas: 4
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 1, ${SELECTOR}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: kube-public}
spec: {hard: {requests.cpu: 4, pods: 10}}
---
${RBAC}
kind: Role
metadata: {name: 'web:reader'}
rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
---
${RBAC}
kind: ClusterRoleBinding
metadata: {name: web}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: web, namespace: default}, {kind: Group, name: team, apiGroup: rbac.authorization.k8s.io}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: web}
webhooks:
- name: web.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  failurePolicy: Ignore
  timeoutSeconds: 5
  clientConfig: {service: {name: web, namespace: default, path: /check}}
  rules: [{apiGroups: [example.org], apiVersions: [v1], operations: [CREATE], resources: [others]}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.org}
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: web}
spec: {size: 2, shape: flat, code: ab-1, port: http, tags: {a: b}, parts: [{name: a}]}
`;

const CLUSTER_SCOPED = /^(PersistentVolume|StorageClass|Cluster.*|.*Configuration|CustomResourceDefinition)$/;

export const VALID_OBJECTS: any[] = parseYamlDocuments(TEXT).map((each: any) =>
  CLUSTER_SCOPED.test(each.kind) ? each : { ...each, metadata: { namespace: 'default', ...each.metadata } },
);

/** The namespaces that the Pods are in, each named after its Pod Security level. */
export const GUARDED_NAMESPACES = ['baseline', 'restricted'].map((name) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels: { 'pod-security.kubernetes.io/enforce': name } },
}));
