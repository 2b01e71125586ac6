import { z } from 'zod';
import { type InstallationProps, installationShape } from '../constructs/installation';
import { Platform } from '../platform/platform';
import { DEFAULT_RELEASE, RELEASES } from '../upstream/releases';
import type { RoleMap } from '../upstream/roles';
import { type ComponentsProps, componentsSchema } from './components/props';
import { SETTINGS } from './settings';

type Settings = typeof SETTINGS;

type SettingProps = { readonly [Name in keyof Settings]?: Settings[Name]['given'] };

export interface KubeflowProps extends InstallationProps, SettingProps {
  /**
   * `26.03.1`, `26.03`, `v1.11.0`, or the path of a catalog that `cdk8s-kubeflow catalog` wrote. Name it, so that a
   * package update never moves Kubeflow.
   * @default - the newest
   */
  readonly release?: string;
  /**
   * A mirror of the release, as `git-url#ref`. Without `#ref`, it must hold the pinned commit.
   * @default - the release's own repository, at its pinned commit
   */
  readonly upstream?: string;
  /**
   * The same for each component that comes from a repository of its own, as `pipelines` does in 26.03.1.
   * @default - those repositories, at their pinned commits
   */
  readonly componentUpstreams?: Readonly<Record<string, string>>;
  /**
   * For a fork that has renamed or removed an object that settings rely on: which object plays its role now.
   * @default - as in the nearest built-in release
   */
  readonly roles?: RoleMap;
  /**
   * Which components to install. What they need is pulled in.
   * @default - those of upstream's example, but for Model Registry and the model catalog
   */
  readonly components?: ComponentsProps;
  /**
   * The platform to start after. One root then owns both, and Kubeflow uses what the platform provides.
   * @default - none
   */
  readonly platform?: Platform;
}

const ROLE_ADVICE = 'use Kind/name, Kind/namespace/name or false';
const roleSchema = z
  .union([z.string().regex(/^[A-Z]\w+(\/[^/\s]+){1,2}$/, ROLE_ADVICE), z.literal(false)], ROLE_ADVICE)
  .optional();
const rolesShape = Object.fromEntries(Object.keys(RELEASES[0]!.roles).map((role) => [role, roleSchema]));

const settingsShape = Object.fromEntries(Object.entries(SETTINGS).map(([name, { schema }]) => [name, schema])) as {
  [Name in keyof Settings]: Settings[Name]['schema'];
};

export const kubeflowSchema = z.strictObject({
  ...installationShape,
  platform: z.custom<Platform>((value) => value instanceof Platform, 'use a Platform of the same app').optional(),
  release: z.string().default(DEFAULT_RELEASE),
  upstream: z.string().optional(),
  componentUpstreams: z.record(z.string(), z.string()).optional(),
  roles: (z.strictObject(rolesShape) as z.ZodType<RoleMap>).optional(),
  components: componentsSchema,
  ...settingsShape,
});

/** `KubeflowProps`, validated and with its defaults filled in. */
export type KubeflowSettings = z.output<typeof kubeflowSchema>;
