import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { z } from 'zod';
import type { Manifest } from '../../kubernetes/manifest';
import { parseManifests } from '../../kubernetes/read-manifests';
import { DEFAULT_NAMESPACE } from '../../kubernetes/scopes';
import { UserError } from '../../util/errors';
import { dnsLabel, validate } from '../../util/validate';
import { ManifestSet } from './manifest-set';
import { runTool } from './run-tool';

export interface HelmChartProps {
  /** A local folder or archive, an `oci://` address, or a name in `repo`. */
  readonly chart: string;
  /**
   * The address of the chart repository.
   * @default - none, as `chart` is local or an `oci://` address
   */
  readonly repo?: string;
  /**
   * One exact version, so that the output changes only when the program does.
   * @default - none; only a local chart can do without
   */
  readonly version?: string;
  /** @default - the construct's id */
  readonly releaseName?: string;
  /**
   * The release's namespace. As with Helm, it is not created.
   * @default - the layer's
   */
  readonly namespace?: string;
  /**
   * `null` removes one of the chart's defaults.
   * @default - the chart's defaults
   */
  readonly values?: Readonly<Record<string, unknown>>;
  /**
   * What the chart sees as `.Capabilities.KubeVersion`.
   * @default - Helm's own, which changes with its version
   */
  readonly kubeVersion?: string;
  /**
   * What the chart sees in `.Capabilities.APIVersions` besides Kubernetes' own, such as `cert-manager.io/v1`.
   * @default - nothing more
   */
  readonly apiVersions?: readonly string[];
}

const isRemote = ({ chart, repo }: Pick<HelmChartProps, 'chart' | 'repo'>): boolean =>
  repo !== undefined || chart.startsWith('oci://');

const chartSchema = z
  .strictObject({
    chart: z.string().min(1),
    repo: z.url().optional(),
    version: z
      .string()
      .regex(/^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/, 'use one exact version, such as 1.2.3')
      .optional(),
    releaseName: dnsLabel.max(53).optional(),
    namespace: dnsLabel.optional(),
    values: z.record(z.string(), z.unknown()).default({}),
    kubeVersion: z.string().min(1).optional(),
    apiVersions: z.array(z.string().min(1)).default([]),
  })
  .refine((props) => !isRemote(props) || props.version, { path: ['version'], error: 'a remote chart needs one' })
  .refine((props) => isRemote(props) || existsSync(props.chart), {
    path: ['chart'],
    error: 'there is no such folder or archive; for a remote chart, also give "repo" and "version"',
  });

/** The objects that `helm template` makes of a chart, with its CRDs. Synthesis needs `helm` for it. */
export class HelmChart extends ManifestSet {
  constructor(scope: Construct, id: string, props: HelmChartProps) {
    const settings = validate(chartSchema, props, `The props of ${id} are not valid`);
    const namespace = settings.namespace ?? Chart.of(scope).namespace ?? DEFAULT_NAMESPACE;
    const render = (): Manifest[] => template({ ...settings, releaseName: settings.releaseName ?? id, namespace });
    const manifests = render();
    super(scope, id, manifests, namespace);

    // A generated password or certificate would land in Git, and be replaced by every synthesis.
    const again = render();
    const unstable = manifests.filter((manifest, index) => !isDeepStrictEqual(manifest, again[index]));
    const ids = new Set(unstable.map(({ kind, metadata }) => `${kind}/${metadata.name}`));
    for (const object of this.objects.filter(({ kind, name }) => ids.has(`${kind}/${name}`))) {
      object.node.addValidation({
        validate: () => [
          'the chart makes it differently each time, as it does with a generated password or certificate. ' +
            'Set the value that names an existing Secret or uses cert-manager, or remove() the object.',
        ],
      });
    }
  }
}

function template(settings: z.output<typeof chartSchema> & { releaseName: string }): Manifest[] {
  const { chart, repo, version, releaseName, namespace, values, kubeVersion, apiVersions } = settings;
  const flags = Object.entries({ repo, version, namespace, 'kube-version': kubeVersion })
    .filter(([, value]) => value !== undefined)
    .map(([flag, value]) => `--${flag}=${value}`);
  const args = [
    'template',
    '--include-crds',
    '--skip-tests',
    '--values=-',
    ...flags,
    ...apiVersions.map((apiVersion) => `--api-versions=${apiVersion}`),
    '--',
    releaseName,
    isRemote(settings) ? chart : resolve(chart),
  ];
  const output = runTool('helm', args, chart, JSON.stringify(values));
  if (output === undefined) throw new UserError(`The chart ${chart} needs helm, which is not on PATH. Install it.`);
  return parseManifests(output, `the output of the chart ${chart}`);
}
