import { fileNameOf } from '../dist/file-names';
import { CHART_FILE, chartFolder } from '../dist/layout';
import { parseKey } from '../kubernetes/identity';
import { toYaml } from '../kubernetes/yaml';
import { sortedUnique } from '../util/collections';
import type { Payload, WrittenObject } from './directory-sources';

// The chart is read from Git, where the commit is its version.
const VERSION = '0.1.0';

/**
 * A chart with one subchart per component, each with its CRDs in `crds/`. Helm stores a chart's own files in the
 * release Secret, which holds 1 MiB, but not those of its subcharts. So one `helm install` takes any number of CRDs.
 */
export function crdChart(application: string, crds: readonly WrittenObject[]): Payload {
  const root = chartFolder(application);
  const components = sortedUnique(crds.map(({ component }) => component));
  const chartYaml = (name: string, dependencies?: readonly object[]): string =>
    toYaml({ apiVersion: 'v2', name, description: `The CRDs of ${name}`, version: VERSION, dependencies });
  const dependencies = components.map((name) => ({ name, version: VERSION }));
  return {
    files: new Map([
      [`${root}/${CHART_FILE}`, chartYaml(application, dependencies)],
      ...components.map((name) => [`${root}/charts/${name}/${CHART_FILE}`, chartYaml(name)] as const),
      ...crds.map(
        ({ key, component, yaml }) => [`${root}/charts/${component}/crds/${fileNameOf(parseKey(key))}`, yaml] as const,
      ),
    ]),
    sources: [{ path: root, type: 'helm' }],
  };
}
