import type { Plan } from '../dist/plan';
import { formatTable } from '../util/text';

/** What synthesis prints. */
export function summarize({ root, release, delivery, applications, objects, fleet }: Plan): string {
  const rows = applications.map(({ name, wave, sources }) => {
    if (sources.length === 0) return [wave, name, '-', '-'];
    const own = objects.filter(({ application }) => application === name);
    return [wave, name, own.length, new Set(own.map((object) => object.wave)).size];
  });
  const clusters = fleet
    ? ` each, on ${fleet.clusters.length} listed clusters${fleet.selector ? ' and those selected' : ''}`
    : '';
  const title = `${root}: ${release ? `Kubeflow ${release.name}, ` : ''}${delivery}, ${objects.length} objects${clusters}\n`;
  return title + formatTable([['WAVE', 'APPLICATION', 'OBJECTS', 'INNER WAVES'], ...rows]);
}
