import { type Edit, setData } from '../../upstream/edits';
import type { Release } from '../../upstream/release';
import type { ComponentName } from '../../upstream/releases/names';

interface Page {
  readonly text: string;
  readonly icon: string;
  /** One path, or a section of paths by their titles. */
  readonly link: string | Readonly<Record<string, string>>;
  /** The home page's shortcuts, by their titles. */
  readonly shortcuts?: Readonly<Record<string, string>>;
}

const pipelinePage = (route: string): string => `/pipeline/#/${route}`;

/** The pages that components serve behind the gateway. */
const PAGES = {
  notebooks: { text: 'Notebooks', icon: 'book', link: '/jupyter/', shortcuts: { 'Start a notebook': '/jupyter/new' } },
  tensorboards: { text: 'TensorBoards', icon: 'assessment', link: '/tensorboards/' },
  volumes: { text: 'Volumes', icon: 'device:storage', link: '/volumes/' },
  katib: { text: 'Katib', icon: 'kubeflow:katib', link: '/katib/' },
  kserve: { text: 'KServe', icon: 'kubeflow:models', link: '/kserve-endpoints/' },
  'model-registry': { text: 'Model Registry', icon: 'assignment', link: '/model-registry/' },
  pipelines: {
    text: 'Pipelines',
    icon: 'kubeflow:pipeline-centered',
    link: {
      Pipelines: pipelinePage('pipelines'),
      Experiments: pipelinePage('experiments'),
      Runs: pipelinePage('runs'),
      'Recurring Runs': pipelinePage('recurringruns'),
      Artifacts: pipelinePage('artifacts'),
      Executions: pipelinePage('executions'),
    },
    shortcuts: { 'Add a pipeline': pipelinePage('pipelines'), 'See pipeline runs': pipelinePage('runs') },
  },
} satisfies Partial<Record<ComponentName, Page>>;

const linksIn = (links: Readonly<Record<string, string>> = {}): { text: string; link: string }[] =>
  Object.entries(links).map(([text, link]) => ({ text, link }));

function menuEntry({ text, icon, link }: Page): object {
  if (typeof link === 'string') return { type: 'item', text, icon, link };
  return { type: 'section', text, icon, items: linksIn(link).map((item) => ({ type: 'item', ...item })) };
}

/** Upstream's menu fits its example. kustomize cannot take an entry out of that text, so any other set gets a new one. */
export function dashboardLinks(release: Release): Edit[] {
  const inMenu = (name: string): boolean =>
    release.selection.chosen.some((each) => each.name === name && (!each.optional || each.entry?.inMenu));
  if (Object.keys(PAGES).every((name) => release.has(name) === inMenu(name))) return [];

  const pages = Object.entries<Page>(PAGES).flatMap(([name, page]) => (release.has(name) ? page : []));
  const links = {
    menuLinks: pages.map(menuEntry),
    externalLinks: [],
    quickLinks: pages.flatMap(({ text, shortcuts }) => linksIn(shortcuts).map((link) => ({ ...link, desc: text }))),
    documentationItems: [{ text: 'Kubeflow', desc: 'Guides and reference', link: 'https://www.kubeflow.org/docs/' }],
  };
  return release.installed('dashboard.menu').map((menu) => setData(menu, { links: JSON.stringify(links, null, 2) }));
}
