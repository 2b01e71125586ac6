import type { Plan } from '../../src';
import { generatedSecret, Values } from '../../src/cluster/generated-values';
import { planRotation } from '../../src/cluster/rotate';
import type { Target } from '../../src/cluster/target';

type Env = Record<string, string>;

/** The program of one workload. */
export interface Program {
  start(env: Env): Promise<void>;
  exec(command: readonly string[], input: string): Promise<string>;
}

const kindOf = (resource: string) => resource.split('.')[0]!.toLowerCase().replace(/s$/, '');

const secretsByPlan = new Map<Plan, object[]>();

/** Once for each plan, as hashing a password is slow. */
function generatedSecrets(plan: Plan): object[] {
  if (!secretsByPlan.has(plan)) {
    const values = new Values();
    const generated = plan.credentials.filter(({ generate }) => generate);
    secretsByPlan.set(
      plan,
      generated.map((each) => generatedSecret(plan, each, values.fill(each.generate))),
    );
  }
  return secretsByPlan.get(plan)!;
}

/** What `rotate` needs of a cluster, in memory. A pod is the environment that it read when it started. */
export class MemoryCluster {
  readonly context = 'memory';
  readonly pods = new Map<string, Env>();
  readonly programs = new Map<string, Program>();
  /** Each call that changes something or runs a command, without its input. */
  readonly calls: string[] = [];
  readonly logins: { email: string; password: string }[] = [];
  /** A workload of one of these names never turns Ready. */
  readonly broken = new Set<string>();
  private callsLeft = Infinity;

  /** Starts with what `bootstrap` would generate. */
  constructor(
    readonly plan: Plan,
    public objects: any[],
  ) {
    this.objects = structuredClone([...objects, ...generatedSecrets(plan)]);
  }

  find(resource: string, name: string) {
    return this.objects.find(({ kind, metadata }) => kindOf(kind) === kindOf(resource) && metadata.name === name);
  }

  values(secret: string): Env {
    const entries = Object.entries<string>(this.find('secret', secret)?.data ?? {});
    return Object.fromEntries(entries.map(([key, value]) => [key, Buffer.from(value, 'base64').toString()]));
  }

  setValues(secret: string, values: Env): void {
    for (const [key, value] of Object.entries(values))
      this.find('secret', secret).data[key] = Buffer.from(value).toString('base64');
  }

  async startPod(name: string): Promise<void> {
    const workload = this.find('deployment', name) ?? this.find('statefulset', name);
    const { env = [], envFrom = [] } = workload.spec.template.spec.containers[0];
    const pod: Env = Object.assign({}, ...envFrom.map(({ secretRef }: any) => this.values(secretRef?.name)));
    for (const { name: variable, valueFrom: { secretKeyRef: ref } = {} as any } of env)
      if (ref) pod[variable] = this.values(ref.name)[ref.key]!;
    this.pods.set(name, pod);
    await this.programs.get(name)?.start(pod);
    const count = this.broken.has(name) ? 0 : (workload.spec.replicas ?? 1);
    workload.status = { replicas: count, updatedReplicas: count, availableReplicas: count, readyReplicas: count };
  }

  planRotation(name: string, timeoutMs = 60_000) {
    const target = { dist: 'dist', plan: this.plan, hub: this, cluster: this } as unknown as Target;
    return planRotation(target, name, { timeoutMs, onLogin: (login) => this.logins.push(login) });
  }

  /** Tells whether it came to its end. It is cut off once `calls` calls have taken effect. */
  async rotate(name: string, { calls = Infinity, timeoutMs = 60_000 } = {}): Promise<boolean> {
    this.callsLeft = calls;
    try {
      for (const step of (await this.planRotation(name, timeoutMs)).steps) await step.apply();
      return true;
    } catch (error) {
      if (this.callsLeft >= 0) throw error;
      return false;
    } finally {
      this.callsLeft = Infinity;
    }
  }

  async get(resource: string, names: readonly string[], namespace: string) {
    return (await this.list(resource, namespace)).filter(({ metadata }) => names.includes(metadata.name));
  }

  async list(resources: string, namespace: string) {
    const kinds = resources.split(',').map(kindOf);
    const found = this.objects.filter(
      ({ kind, metadata }) => kinds.includes(kindOf(kind)) && metadata.namespace === namespace,
    );
    return JSON.parse(JSON.stringify(found)) as any[];
  }

  async create(manifest: any): Promise<void> {
    this.call(`create ${manifest.metadata.name}`);
    if (this.find(manifest.kind, manifest.metadata.name)) throw new Error('AlreadyExists');
    this.objects.push(manifest);
  }

  async delete(resource: string, [name]: readonly string[]): Promise<void> {
    this.call(`delete ${name}`);
    const doomed = this.find(resource, name!);
    this.objects = this.objects.filter((each) => each !== doomed);
  }

  async mergePatch(_resource: string, { name }: { name: string }): Promise<void> {
    this.call(`restart ${name}`);
    await this.startPod(name);
  }

  async run(args: readonly string[], input: string): Promise<string> {
    if (args[0] === 'exec') {
      this.call(args.join(' '));
      const end = args.indexOf('--');
      return this.programs.get(args[end - 1]!.split('/')[1]!)!.exec(args.slice(end + 1), input);
    }
    const secret = JSON.parse(input);
    const current = this.find('secret', secret.metadata.name);
    if (args.includes('--force=true')) {
      await this.delete('secret', [secret.metadata.name]);
      await this.create(secret);
    } else {
      this.call(`replace ${secret.metadata.name}`);
      if (current.immutable) throw new Error('field is immutable');
      Object.assign(current, secret);
    }
    return '';
  }

  private call(text: string): void {
    if (--this.callsLeft < 0) throw new Error('Interrupted');
    this.calls.push(text);
  }
}
