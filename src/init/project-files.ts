import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_RELEASE } from '../upstream/releases';
import { PACKAGE_ROOT } from '../util/package-root';

export interface PackageJson {
  readonly scripts?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
  readonly peerDependencies?: Readonly<Record<string, string>>;
}

const own = (path: string): string => readFileSync(join(PACKAGE_ROOT, path), 'utf8');
const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The scripts and dependencies of a new project. It gets the versions that this package is tested with. */
export function projectPackage(dependency: string): PackageJson {
  const { scripts, dependencies, devDependencies } = JSON.parse(own('package.json')) as Required<PackageJson>;
  // Here the name `typescript` goes to the former compiler, whose API our own tools need.
  const typescript = devDependencies['@typescript/native']!.replace('npm:typescript@', '');
  const versions: Record<string, string> = {
    ...dependencies,
    ...devDependencies,
    typescript,
    'cdk8s-kubeflow': dependency,
  };
  const pick = (...names: string[]): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, versions[name]!]));
  return {
    scripts: { synth: scripts.synth!, test: 'tsc && node -r tsx/cjs --test test/*.test.ts' },
    dependencies: pick('cdk8s', 'cdk8s-kubeflow', 'cdk8s-plus-28', 'constructs'),
    devDependencies: pick('@types/node', 'cdk8s-cli', 'tsx', 'typescript'),
  };
}

/** A new project's files, by path. */
export function projectFiles(packageJson: PackageJson, repoUrl: string | undefined): Map<string, string> {
  const argocd = repoUrl ? `, argocd: { repoUrl: ${JSON.stringify(repoUrl)} }` : '';
  // The release is written out, so that a package update never moves Kubeflow.
  const defaults = `{ release: '${DEFAULT_RELEASE}', delivery: 'rendered'${argocd} }`;
  const compilerOptions = {
    target: 'es2025',
    module: 'nodenext',
    types: ['node'],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  };
  return new Map([
    ['package.json', json({ private: true, ...packageJson })],
    ['README.md', own('src/init/template/README.md')],
    ['tsconfig.json', json({ compilerOptions, include: ['src', 'test'] })],
    ['cdk8s.yaml', own('cdk8s.yaml')],
    [
      'src/main.ts',
      own('src/init/template/src/main.ts').replace('fromEnvironment()', () => `fromEnvironment(${defaults})`),
    ],
    ['test/main.test.ts', own('src/init/template/test/main.test.ts')],
    ['.github/workflows/review.yaml', own('.github/workflows/review.yaml')],
    ['.gitignore', 'node_modules/\n.dist.*\n'],
    ['.gitattributes', '* text=auto eol=lf\ndist/**/plan.json linguist-generated\n'],
  ]);
}
