import { nonEmpty } from '../../../util/collections';
import { setData, setEmbedded } from '../../../upstream/edits';
import { needsOf, type Setting } from '../../setting';
import { type NotebookNodePool, type NotebooksProps, notebooksSchema } from './props';

const FORM = String.raw`data.spawner_ui_config\.yaml.spawnerFormDefaults`;

export const notebooks: Setting<NotebooksProps, typeof notebooksSchema> = {
  schema: notebooksSchema,
  needs: () => needsOf('ignore', ['notebooks', true, 'notebooks']),
  *changes(props, release) {
    if (!release.has('notebooks')) return;
    for (const [field, value] of Object.entries(formFields(props))) {
      if (value === undefined) continue;
      yield setEmbedded(
        release.role('notebooks.form'),
        `${FORM}.${field}`,
        typeof value === 'object' ? value : String(value),
      );
    }
    if (!props.culling) return;
    const { idleMinutes, checkEveryMinutes = 1 } = props.culling;
    yield setData(release.role('notebooks.controllerSettings'), {
      ENABLE_CULLING: 'true',
      CULL_IDLE_TIME: String(idleMinutes),
      IDLENESS_CHECK_PERIOD: String(checkEveryMinutes),
    });
  },
};

type FormFields = Record<string, string | number | boolean | object | undefined>;

/** kustomize cannot set an empty list, so a list that may be empty is set with the map around it. */
function formFields({ images, allowCustomImage, gpuVendors, defaults, nodePools = [] }: NotebooksProps): FormFields {
  const choice = (options?: readonly string[]): object | undefined =>
    options && { value: options[0] ?? '', options: [...new Set(options)] };
  const vendors = gpuVendors?.map(({ name, resource }) => ({ limitsKey: resource, uiName: name }));
  return {
    image: choice(images?.jupyter),
    imageGroupOne: choice(images?.codeServer),
    imageGroupTwo: choice(images?.rstudio),
    allowCustomImage,
    'gpus.value': vendors && { num: 'none', vendor: '', vendors },
    'cpu.value': defaults?.cpu,
    'cpu.limitFactor': defaults?.limitFactor,
    'memory.value': defaults?.memoryGi && `${defaults.memoryGi}Gi`,
    'memory.limitFactor': defaults?.limitFactor,
    'workspaceVolume.value.newPvc.spec.resources.requests.storage': defaults?.workspaceSize,
    'imagePullPolicy.value': defaults?.imagePullPolicy,
    'configurations.value': nonEmpty(defaults?.podDefaults ?? []),
    'affinityConfig.options': nonEmpty(nodePools.flatMap(affinityOption)),
    'tolerationGroup.options': nonEmpty(nodePools.flatMap(tolerationOption)),
  };
}

function affinityOption({ name, nodeSelector = {} }: NotebookNodePool): object[] {
  const matchExpressions = Object.entries(nodeSelector).map(([key, value]) => ({
    key,
    operator: 'In',
    values: [value],
  }));
  const nodeAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] },
  };
  return matchExpressions.length > 0 ? [{ configKey: name, displayName: name, affinity: { nodeAffinity } }] : [];
}

function tolerationOption({ name, tolerations = [] }: NotebookNodePool): object[] {
  return tolerations.length > 0 ? [{ groupKey: name, displayName: name, tolerations }] : [];
}
