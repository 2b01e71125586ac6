// Kubernetes' Pod Security Standards, as its admission applies them.

import { type Labels, listAt, recordAt, textAt, valueAt } from './manifest';
import { type Fields, itemsOf, setAmong } from './validation/constraint';
import { containersIn } from './validation/pods';

const ENFORCE = 'pod-security.kubernetes.io/enforce';

export interface Policy {
  readonly level: 'baseline' | 'restricted';
  /** The minor version of Kubernetes whose standard it is. */
  readonly version: number;
}

/** What a namespace with these labels enforces, if anything. */
export function policyOf(labels: Labels | undefined): Policy | undefined {
  const level = labels?.[ENFORCE];
  if (level !== 'baseline' && level !== 'restricted') return undefined;
  return { level, version: Number(/^v1\.(\d+)$/.exec(labels![`${ENFORCE}-version`] ?? '')?.[1] ?? Infinity) };
}

export interface Breach {
  /** The pod, a container or a volume. */
  readonly place: string;
  /** The line that cures it. */
  readonly cure: string;
}

const words = (list: string): ReadonlySet<unknown> => new Set(list.split(' '));
const BASELINE_CAPABILITIES = words(
  'AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT',
);
const SELINUX_TYPES = words('container_t container_init_t container_kvm_t container_engine_t');
const RESTRICTED_VOLUMES = words(
  'name configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret',
);
const SAFE_SYSCTL =
  /^(kernel\.shm_rmid_forced|net\.ipv4\.(ip_(local_port_range|unprivileged_port_start|local_reserved_ports)|ping_group_range|tcp_(syncookies|keepalive_(time|intvl|probes)|fin_timeout|[rw]mem)))$/;
const HANDLERS = [
  ['livenessProbe'],
  ['readinessProbe'],
  ['startupProbe'],
  ['lifecycle', 'postStart'],
  ['lifecycle', 'preStop'],
];

/** Why the policy refuses the pods of this template. */
export function breachesOf(template: unknown, policy: Policy): Breach[] {
  const pod = recordAt<unknown>(template, 'spec') ?? {};
  const at = (place: string, cures: Iterable<string>): Breach[] => [...new Set(cures)].map((cure) => ({ place, cure }));
  return [
    ...at('the pod', [...podCures(pod, recordAt(template, 'metadata', 'annotations')), ...contextCures(pod, policy)]),
    ...itemsOf(pod, 'volumes').flatMap(([, volume]) => at(`the volume ${volume.name}`, volumeCures(volume, policy))),
    ...containersIn(pod).flatMap(([, container]) =>
      at(`the container ${container.name}`, [
        ...contextCures(container, policy),
        ...containerCures(container, policy),
        ...(policy.level === 'restricted' ? restrictedCures(container, pod, policy) : []),
      ]),
    ),
  ];
}

function* podCures(pod: Fields, annotations: Labels = {}): Generator<string> {
  for (const field of ['hostNetwork', 'hostPID', 'hostIPC']) if (pod[field] === true) yield `${field}: false`;
  for (const [, { name }] of itemsOf(pod, 'securityContext', 'sysctls'))
    if (!SAFE_SYSCTL.test(String(name))) yield `no sysctl ${name}`;
  for (const [key, profile] of Object.entries(annotations)) {
    if (
      key.startsWith('container.apparmor.security.beta.kubernetes.io/') &&
      !/^(|runtime\/default|localhost\/.*)$/.test(profile)
    )
      yield `${key}: runtime/default`;
  }
}

function* volumeCures(volume: Fields, { level }: Policy): Generator<string> {
  for (const source of setAmong(volume))
    if (level === 'restricted' ? !RESTRICTED_VOLUMES.has(source) : source === 'hostPath')
      yield `a claim or an emptyDir in place of ${source}`;
}

/** For the fields that a pod and its containers both have. */
function* contextCures({ securityContext: context }: Fields, { level, version }: Policy): Generator<string> {
  for (const profile of ['seccompProfile', 'appArmorProfile'])
    if (textAt(context, profile, 'type') === 'Unconfined') yield `securityContext.${profile}.type: RuntimeDefault`;
  const { type, user, role } = recordAt(context, 'seLinuxOptions') ?? {};
  if (user || role || (type && !SELINUX_TYPES.has(type))) yield 'securityContext.seLinuxOptions with only a level';
  if (valueAt(context, 'windowsOptions', 'hostProcess')) yield 'securityContext.windowsOptions.hostProcess: false';
  if (level !== 'restricted') return;
  if (valueAt(context, 'runAsNonRoot') === false) yield 'securityContext.runAsNonRoot: true';
  if (valueAt(context, 'runAsUser') === 0 && version >= 23) yield 'securityContext.runAsUser: 1000, or any but 0';
}

function* containerCures(container: Fields, { level, version }: Policy): Generator<string> {
  const context = container.securityContext;
  if (valueAt(context, 'privileged') === true) yield 'securityContext.privileged: false';
  if (textAt(context, 'procMount') === 'Unmasked') yield 'securityContext.procMount: Default';
  const isNarrow = level === 'restricted' && version >= 22;
  for (const name of listAt(context, 'capabilities', 'add'))
    if (isNarrow ? name !== 'NET_BIND_SERVICE' : !BASELINE_CAPABILITIES.has(name))
      yield `no ${name} in securityContext.capabilities.add`;
  if (itemsOf(container, 'ports').some(([, { hostPort }]) => hostPort)) yield 'no hostPort';
  for (const path of version >= 34 ? HANDLERS : [])
    if (['httpGet', 'tcpSocket'].some((action) => textAt(container, ...path, action, 'host')))
      yield `no host in its ${path.join('.')}`;
}

/** What `restricted` wants said outright. */
function* restrictedCures({ securityContext: context }: Fields, pod: Fields, { version }: Policy): Generator<string> {
  const inherited = (field: string): unknown => valueAt(context, field) ?? valueAt(pod, 'securityContext', field);
  if (inherited('runAsNonRoot') !== true) yield 'securityContext.runAsNonRoot: true';
  if (textAt(pod, 'os', 'name') === 'windows') return;
  if (valueAt(context, 'allowPrivilegeEscalation') !== false) yield 'securityContext.allowPrivilegeEscalation: false';
  if (!listAt(context, 'capabilities', 'drop').includes('ALL') && version >= 22)
    yield 'securityContext.capabilities.drop: [ALL]';
  if (!inherited('seccompProfile') && version >= 19) yield 'securityContext.seccompProfile.type: RuntimeDefault';
}

/** The template with what `restricted` wants, wherever it says nothing. What it does say stays. */
export function withRestrictedDefaults(template: unknown): unknown {
  const pod = recordAt<unknown>(template, 'spec');
  if (!pod || textAt(pod, 'os', 'name') === 'windows') return template;
  const hardened = (container: Fields): Fields => {
    const own = recordAt<unknown>(container, 'securityContext') ?? {};
    const unlessInherited = (field: string, value: unknown): unknown =>
      own[field] ?? ((valueAt(pod, 'securityContext', field) ?? undefined) === undefined ? value : undefined);
    const drop = listAt(own, 'capabilities', 'drop');
    const securityContext = {
      ...own,
      allowPrivilegeEscalation: own.allowPrivilegeEscalation ?? false,
      capabilities: { ...recordAt(own, 'capabilities'), drop: drop.includes('ALL') ? drop : [...drop, 'ALL'] },
      runAsNonRoot: unlessInherited('runAsNonRoot', true),
      seccompProfile: unlessInherited('seccompProfile', { type: 'RuntimeDefault' }),
    };
    return { ...container, securityContext };
  };
  const lists = setAmong(pod, ['initContainers', 'containers']).map((list) => [
    list,
    itemsOf(pod, list).map(([, container]) => hardened(container)),
  ]);
  return { ...(template as object), spec: { ...pod, ...Object.fromEntries(lists) } };
}
