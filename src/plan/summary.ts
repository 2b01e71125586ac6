import { openFlaws } from '../dist/flaws';
import type { Plan } from '../dist/plan';
import { formatTable } from '../util/text';

/** What synthesis prints. */
export function summarize(plan: Plan): string {
  const { root, release, delivery, applications, objects, fleet } = plan;
  const rows = applications.map(({ name, wave, sources }) => {
    if (sources.length === 0) return [wave, name, '-', '-'];
    const own = objects.filter(({ application }) => application === name);
    return [wave, name, own.length, new Set(own.map((object) => object.wave)).size];
  });
  const clusters = fleet
    ? ` each, on ${fleet.clusters.length} listed clusters${fleet.selector ? ' and those selected' : ''}`
    : '';
  const title = `${root}: ${release ? `Kubeflow ${release.name}, ` : ''}${delivery}, ${objects.length} objects${clusters}\n`;
  return title + formatTable([['WAVE', 'APPLICATION', 'OBJECTS', 'INNER WAVES'], ...rows]) + flawLines(plan);
}

function flawLines(plan: Plan): string {
  const lines = openFlaws(plan).map(({ what, source }) => `  ${what} (${source})\n`);
  return lines.length > 0 ? `Known flaws that stay open ("cdk8s-kubeflow check" says more):\n${lines.join('')}` : '';
}
