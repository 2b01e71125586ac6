import { Construct } from 'constructs';
import { z } from 'zod';
import { ANY_AKS_ADDITION } from '../argocd/aks-selectors';
import type { IgnoreRule } from '../argocd/ignore-rules';
import type { ArgoCdSettings } from '../argocd/settings';
import type { ManualStep } from '../dist/plan';
import { listAt } from '../kubernetes/manifest';
import type { SourcedApplication } from '../plan/platform';
import { Installation } from '../constructs/installation';
import { Layer } from '../constructs/layer';
import { UserError } from '../util/errors';
import { dnsLabel, dnsName, validate } from '../util/validate';

export interface SourceApplicationProps {
  /** Where its objects go. Argo CD creates it if need be. */
  readonly namespace: string;
  /**
   * It starts once the Applications of lower waves are Synced and Healthy.
   * @default - the wave after the last of `dependsOn`, or else 0
   */
  readonly wave?: number;
  /** @default - nothing */
  readonly dependsOn?: readonly (SourceApplication | Layer)[];
  /**
   * Fields that Argo CD neither compares nor overwrites.
   * @default - none
   */
  readonly ignoreDifferences?: readonly IgnoreRule[];
  /**
   * What a person must do before it can become Healthy. `status` names it while it waits.
   * @default - nothing
   */
  readonly manualStep?: ManualStep;
  /**
   * A StorageClass that `bootstrap` must find, or `''` for a default one.
   * @default - none
   */
  readonly needsStorageClass?: string;
}

const isApplication = (value: unknown): boolean => value instanceof SourceApplication || value instanceof Layer;
const texts = z.array(z.string()).optional();

export const sourceApplicationShape = {
  namespace: dnsLabel,
  wave: z.int().optional(),
  dependsOn: z.array(z.custom<SourceApplication | Layer>(isApplication, 'use an Application or a Layer')).default([]),
  ignoreDifferences: z
    .array(
      z.strictObject({
        kind: z.string(),
        group: z.string().optional(),
        name: z.string().optional(),
        namespace: z.string().optional(),
        jsonPointers: texts,
        jqPathExpressions: texts,
        managedFieldsManagers: texts,
      }),
    )
    .optional(),
  manualStep: z.strictObject({ why: z.string(), next: z.string() }).optional(),
  needsStorageClass: z.union([z.literal(''), dnsName]).optional(),
};

/** The Argo CD settings of the platform that `scope` is in. */
export function platformSettings(scope: Construct, id: string): ArgoCdSettings {
  const owner = scope.node.scopes.findLast((each) => each instanceof Installation);
  if (owner && 'provides' in owner) return owner.argocd;
  throw new UserError(`${id} must be created in a Platform.`);
}

/** An Application of a platform, named after its id, whose objects Argo CD reads from elsewhere. */
export abstract class SourceApplication extends Construct {
  readonly name: string;
  readonly wave: number;
  /** @internal */
  described: SourcedApplication;

  /** @internal */
  protected constructor(
    scope: Construct,
    id: string,
    props: SourceApplicationProps,
    source: Pick<SourcedApplication, 'appPath' | 'spec' | 'pattern'>,
  ) {
    platformSettings(scope, id);
    super(scope, validate(dnsLabel, id, `"${id}" cannot be the name of an Application`));
    const { namespace, dependsOn = [], ignoreDifferences = [], manualStep, needsStorageClass } = props;
    this.name = id;
    this.wave = props.wave ?? (dependsOn.length > 0 ? Math.max(...dependsOn.map(({ wave }) => wave)) + 1 : 0);
    this.node.addDependency(...dependsOn);
    // Argo CD may read a user's metadata file by itself, so nothing is added to what that says.
    const ignored = source.pattern ? {} : { ignoreDifferences: [...ignoreDifferences, ANY_AKS_ADDITION] };
    const spec = { ...ignored, ...source.spec };
    this.described = { ...source, name: id, syncWave: this.wave, namespace, spec, manualStep, needsStorageClass };
  }

  /** In `spec.info`, since a metadata file has no annotations. @internal */
  addWaiver(name: string, value: string): void {
    const { spec } = this.described;
    this.described = { ...this.described, spec: { ...spec, info: [...listAt(spec, 'info'), { name, value }] } };
  }
}
