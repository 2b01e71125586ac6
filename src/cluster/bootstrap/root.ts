import { isDeepStrictEqual } from 'node:util';
import { listAt, type Manifest, textAt, valueAt } from '../../kubernetes/manifest';
import { toYaml } from '../../kubernetes/yaml';
import { readRootFile } from '../../dist/root-file';
import type { Target } from '../target';
import type { Step } from './step';

export interface RootObject {
  /** As kubectl names its kind. */
  readonly resource: string;
  readonly wanted: Manifest;
  readonly live: Manifest | undefined;
}

/** The objects of `root.yaml`, in its order. */
export function readRoot({ dist, hub }: Target): Promise<RootObject[]> {
  return Promise.all(
    readRootFile(dist).map(async (wanted) => {
      const resource = `${wanted.kind.toLowerCase()}s.argoproj.io`;
      const [live] = await hub.get(resource, [wanted.metadata.name], wanted.metadata.namespace);
      return { resource, wanted, live };
    }),
  );
}

const describeSource = (source: unknown, fields = ['repoURL', 'path', 'targetRevision']): string =>
  fields.flatMap((field) => textAt(source, field) ?? []).join(' ');

/** The single source in an Application's spec, or in what its status was compared to. */
export const sourceOf = (spec: unknown): string => describeSource(valueAt(spec, 'source'));

/** Its one source, or its several. */
export function sourcesOf(spec: unknown, fields?: string[]): string[] {
  const sources = [valueAt(spec, 'source'), ...listAt(spec, 'sources')];
  return sources.map((source) => describeSource(source, fields)).filter(Boolean);
}

export function rootSteps({ hub }: Target, objects: readonly RootObject[]): Step[] {
  return objects
    .filter(({ wanted, live }) => !isDeepStrictEqual(wanted.spec, live?.spec))
    .map(({ wanted, live }) => {
      const [before, after] = [sourceOf(live?.spec), sourceOf(wanted.spec)];
      const source = before === after ? '' : `, following ${after}${before && ` in place of ${before}`}`;
      return {
        description: `${live ? 'update' : 'create'} the ${wanted.kind} ${wanted.metadata.name}${source}`,
        apply: () => hub.apply(toYaml(wanted)),
      };
    });
}
