import { listAt, type Manifest, textAt } from '../kubernetes/manifest';
import { mergePatchBetween } from '../util/merge';
import { SYNC_OPTIONS, SYNC_WAVE, waveIn } from './sync-settings';
import { applicationSet, expression } from './application-set';
import { ROOT_LABEL } from './labels';
import type { ArgoCdSettings } from './settings';
import { OUTLIVES_ROOT } from './variations';

export const METADATA_FILE = 'metadata.yaml';

/** The key of `argocd-cmd-params-cm` without which the controller ignores RollingSync. */
export const PROGRESSIVE_SYNCS = 'applicationsetcontroller.enable.progressive.syncs';

/** RollingSync selects by label, and a label's value cannot start with a minus sign. */
const WAVE_LABEL = 'cdk8s-kubeflow/wave';
const WAVE_PREFIX = 'w';

/** The content of a `metadata.yaml`. */
export interface ApplicationMetadata {
  readonly name: string;
  readonly syncWave: number;
  readonly namespace: string;
  /** The folder to sync, from the top of the repository. */
  readonly appPath: string;
  /** Merged over the Application's spec, for what the four fields cannot say. */
  readonly spec?: Readonly<Record<string, unknown>>;
}

/** Makes the Application that some metadata stands for. */
export type ApplicationMaker = (metadata: ApplicationMetadata) => Manifest;

/** The Git pattern for the files below `folder`. */
export function metadataPattern(folder: string): string {
  return `${folder}/*/*/${METADATA_FILE}`;
}

/** The metadata from which `make` gives this Application's spec. */
export function metadataOf(application: Manifest, make: ApplicationMaker): ApplicationMetadata {
  const [source] = listAt(application, 'spec', 'sources');
  const fields = {
    name: application.metadata.name,
    syncWave: waveIn(application.metadata.annotations)!,
    namespace: textAt(application, 'spec', 'destination', 'namespace')!,
    appPath: textAt(source, 'path') ?? textAt(source, 'chart')!,
  };
  return { ...fields, spec: mergePatchBetween(make(fields).spec, application.spec) as ApplicationMetadata['spec'] };
}

export interface MetadataSet {
  readonly name: string;
  readonly root: string;
  readonly patterns: readonly string[];
  /** In order. */
  readonly waves: readonly number[];
}

/** The wave annotation orders nothing here, as no parent syncs these Applications. The RollingSync steps do. */
export function metadataSet(set: MetadataSet, make: ApplicationMaker, argocd: ArgoCdSettings): Manifest {
  const wave = expression('.syncWave | toString | trim | atoi');
  const application = make({
    name: expression('.name'),
    syncWave: 0,
    namespace: expression('.namespace'),
    appPath: expression('.appPath'),
  });
  const outlives = { [SYNC_OPTIONS]: OUTLIVES_ROOT };
  const metadata = {
    name: application.metadata.name,
    labels: { [ROOT_LABEL]: set.root, [WAVE_LABEL]: `${WAVE_PREFIX}${wave}` },
    annotations: { [SYNC_WAVE]: wave, ...outlives },
  };
  const labels = set.waves.map((each) => `${WAVE_PREFIX}${each}`);
  const step = (operator: string, values: string[]): object => ({
    matchExpressions: [{ key: WAVE_LABEL, operator, values }],
  });
  return applicationSet(
    { name: set.name, namespace: argocd.namespace, annotations: outlives },
    { ...application, metadata },
    {
      generators: [
        { git: { repoUrl: argocd.repoUrl, revision: argocd.revision, files: set.patterns.map((path) => ({ path })) } },
      ],
      templatePatch: 'spec: {{ dig "spec" dict . | toJson }}',
      strategy: {
        type: 'RollingSync',
        // An Application that no step selects is never synced, so the last takes waves added since this synthesis.
        rollingSync: { steps: [...labels.map((label) => step('In', [label])), step('NotIn', labels)] },
      },
    },
  );
}
