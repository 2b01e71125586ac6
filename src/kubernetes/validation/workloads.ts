import { listAt, textAt, valueAt } from '../manifest';
import { type Constraint, type Constraints, type Fault, type Fields, isSet, must, setAmong } from './constraint';
import { between, COUNT_OR_PERCENT, DNS_LABEL, NOT_NEGATIVE, oneOf, text } from './forms';
import { mountFaults } from './pods';

const HAS_SPEC = { required: ['spec'] };
const notNegative = (...fields: string[]): Constraint['forms'] =>
  Object.fromEntries(fields.map((field) => [field, NOT_NEGATIVE]));
const isZero = (value: unknown): boolean => value === 0 || value === '0%';

function* templateFaults(spec: Fields, ...restartPolicies: string[]): Generator<Fault> {
  if (!spec.template) return;
  const pod = valueAt(spec, 'template', 'spec');
  if (!pod) return yield ['template.spec', 'is required'];
  yield* must('template.spec.restartPolicy', oneOf(...restartPolicies)(textAt(pod, 'restartPolicy') || 'Always'));
  const claims = listAt(spec, 'volumeClaimTemplates').map((claim) => valueAt(claim, 'metadata', 'name'));
  for (const [path, fault] of mountFaults(pod, claims)) yield [`template.spec.${path}`, fault];
}

function longRunning(forms?: Constraint['forms']): Constraint {
  return {
    required: ['selector', 'template'],
    forms: { ...notNegative('replicas', 'minReadySeconds'), ...forms },
    *also(spec) {
      yield* templateFaults(spec, 'Always');
      const terms = [
        ...Object.keys(valueAt(spec, 'selector', 'matchLabels') ?? {}),
        ...listAt(spec, 'selector', 'matchExpressions'),
      ];
      if (spec.selector && terms.length === 0) yield ['selector', 'must not be empty'];
      if (isSet(valueAt(spec, 'template', 'spec', 'activeDeadlineSeconds')))
        yield ['template.spec.activeDeadlineSeconds', 'is only for Jobs and Pods'];
      if (Number(spec.progressDeadlineSeconds ?? NaN) <= Number(spec.minReadySeconds ?? 0))
        yield* must('progressDeadlineSeconds', 'greater than minReadySeconds');
    },
  };
}

function strategy(other: string): Constraint {
  return {
    forms: { type: oneOf('RollingUpdate', other) },
    *also({ type, rollingUpdate }) {
      if (type === other && rollingUpdate) yield* must('rollingUpdate', `left out with ${other}`);
    },
  };
}

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const DAYS = 'sun mon tue wed thu fri sat'.split(' ');
const CRON_FIELDS: readonly (readonly [least: number, most: number, names?: readonly string[]])[] = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12, MONTHS],
  [0, 6, DAYS],
];

function isSchedule(schedule: string): boolean {
  if (/^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every .+)$/.test(schedule)) return true;
  const fields = schedule.trim().toLowerCase().split(/\s+/);
  const fits = (term: string, [least, most, names = []]: (typeof CRON_FIELDS)[number]): boolean => {
    const [whole, from, to = from, step] = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(\d+))?$/.exec(term) ?? [];
    if (!whole) return false;
    const numberOf = (word = `${least}`): number => (/^\d+$/.test(word) ? Number(word) : least + names.indexOf(word));
    return least <= numberOf(from) && numberOf(from) <= numberOf(to) && numberOf(to) <= most && Number(step) !== 0;
  };
  return (
    fields.length === CRON_FIELDS.length &&
    fields.every((field, at) => field.split(',').every((term) => !term || fits(term, CRON_FIELDS[at]!)))
  );
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const AUTOSCALER: Constraint = {
  required: ['scaleTargetRef', 'maxReplicas'],
  forms: { minReplicas: between(1), maxReplicas: between(1) },
  *also({ minReplicas, maxReplicas, metrics }) {
    // Scaling to zero is behind a feature gate, and needs one of these metrics.
    if (
      minReplicas === 0 &&
      !listAt(metrics).some((metric) => /^(Object|External)$/.test(textAt(metric, 'type') ?? ''))
    )
      yield* must('minReplicas', 'at least 1');
    if (Number(minReplicas) > Number(maxReplicas)) yield* must('maxReplicas', 'at least minReplicas');
  },
};
const METRICS = ['Resource', 'ContainerResource', 'Pods', 'Object', 'External'];

export const WORKLOADS: Constraints = {
  'core.v1.Pod': {
    ...HAS_SPEC,
    also: ({ spec }) => [...mountFaults(spec, [])].map(([path, fault]) => [`spec.${path}`, fault]),
  },
  'apps.v1.Deployment': HAS_SPEC,
  'apps.v1.DeploymentSpec': longRunning(notNegative('revisionHistoryLimit')),
  'apps.v1.DeploymentStrategy': strategy('Recreate'),
  'apps.v1.RollingUpdateDeployment': {
    forms: { maxUnavailable: COUNT_OR_PERCENT },
    *also({ maxSurge, maxUnavailable }) {
      if (!/^\d+%$/.test(String(maxSurge))) yield* must('maxSurge', COUNT_OR_PERCENT(maxSurge));
      if (isZero(maxSurge) && isZero(maxUnavailable)) yield* must('maxUnavailable', 'above 0 when maxSurge is 0');
    },
  },
  'apps.v1.ReplicaSetSpec': longRunning(),
  'apps.v1.DaemonSet': HAS_SPEC,
  'apps.v1.DaemonSetSpec': longRunning(),
  'apps.v1.DaemonSetUpdateStrategy': { forms: { type: oneOf('RollingUpdate', 'OnDelete') } },
  'apps.v1.StatefulSet': HAS_SPEC,
  'apps.v1.StatefulSetSpec': longRunning({
    podManagementPolicy: oneOf('OrderedReady', 'Parallel'),
    serviceName: DNS_LABEL,
  }),
  'apps.v1.StatefulSetUpdateStrategy': strategy('OnDelete'),
  'apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy': {
    forms: { whenDeleted: oneOf('Retain', 'Delete'), whenScaled: oneOf('Retain', 'Delete') },
  },
  'batch.v1.Job': HAS_SPEC,
  'batch.v1.JobTemplateSpec': HAS_SPEC,
  'batch.v1.JobSpec': {
    required: ['template'],
    forms: {
      ...notNegative('parallelism', 'completions', 'backoffLimit', 'activeDeadlineSeconds', 'ttlSecondsAfterFinished'),
      completionMode: oneOf('NonIndexed', 'Indexed'),
    },
    *also(spec) {
      yield* templateFaults(spec, 'Never', 'OnFailure');
      if (setAmong(valueAt(spec, 'selector', 'matchLabels')).length > 0 && !spec.manualSelector)
        yield* must('selector', 'left out, as Kubernetes makes it');
    },
  },
  'batch.v1.CronJob': HAS_SPEC,
  'batch.v1.CronJobSpec': {
    required: ['schedule', 'jobTemplate'],
    forms: {
      ...notNegative('startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit'),
      schedule: text('five cron fields, such as "0 3 * * 1-5", with Sunday as 0', isSchedule),
      timeZone: text('a time zone such as Europe/Zurich', isTimeZone),
      concurrencyPolicy: oneOf('Allow', 'Forbid', 'Replace'),
    },
  },
  'autoscaling.v1.HorizontalPodAutoscalerSpec': AUTOSCALER,
  'autoscaling.v2.HorizontalPodAutoscalerSpec': AUTOSCALER,
  'autoscaling.v2.CrossVersionObjectReference': { required: ['kind', 'name'] },
  'autoscaling.v2.MetricSpec': {
    required: ['type'],
    forms: { type: oneOf(...METRICS) },
    *also(metric) {
      const field = String(metric.type).replace(/^./, (first) => first.toLowerCase());
      if (METRICS.includes(metric.type as string) && !metric[field]) yield [field, 'is required for this type'];
    },
  },
  'autoscaling.v2.ResourceMetricSource': { required: ['name', 'target'] },
  'autoscaling.v2.MetricTarget': {
    required: ['type'],
    forms: { type: oneOf('Utilization', 'Value', 'AverageValue'), averageUtilization: between(1) },
    *also(target) {
      if (setAmong(target, ['averageUtilization', 'averageValue', 'value']).length === 0)
        yield ['', 'needs averageUtilization, averageValue or value'];
    },
  },
  'policy.v1.PodDisruptionBudgetSpec': {
    forms: { minAvailable: COUNT_OR_PERCENT, maxUnavailable: COUNT_OR_PERCENT },
    *also(spec) {
      if (setAmong(spec, ['minAvailable', 'maxUnavailable']).length > 1)
        yield ['', 'must not have both minAvailable and maxUnavailable'];
    },
  },
  'scheduling.v1.PriorityClass': {
    forms: { preemptionPolicy: oneOf('PreemptLowerPriority', 'Never') },
    *also({ metadata, value }) {
      if (!textAt(metadata, 'name')?.startsWith('system-') && Number(value) > 1e9)
        yield* must('value', 'at most 1000000000');
    },
  },
};
