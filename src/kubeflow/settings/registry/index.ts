import { z } from 'zod';
import {
  isPublicRegistry,
  parseImage,
  qualifiedImage,
  REGISTRY_HOST,
  REGISTRY_PATH,
} from '../../../kubernetes/image-names';
import type { Relocate } from '../../../plan/images';
import { dnsName, keyError } from '../../../util/validate';
import type { Setting } from '../../setting';
import { forStartedPods, withPullSecrets } from './pull-secrets';

export interface RegistryProps {
  /**
   * The registry, with or without a path, that holds a copy of every image under its full name:
   * `mysql:8.4` becomes `MIRROR/docker.io/library/mysql:8.4`.
   * @default - none
   */
  readonly mirror?: string;
  /**
   * A mirror for each registry, as pull-through caches are laid out. With `{ 'docker.io': 'cache.example.com/hub' }`,
   * `mysql:8.4` becomes `cache.example.com/hub/library/mysql:8.4`. A registry that is mapped to itself is left alone.
   * @default - all go to `mirror`
   */
  readonly mirrors?: Readonly<Record<string, string>>;
  /**
   * Secrets of type `kubernetes.io/dockerconfigjson` that you provide in each namespace with pods, and in each profile.
   * @default - none
   */
  readonly pullSecrets?: readonly string[];
}

const mirrorSchema = z
  .string()
  .max(200)
  .overwrite((text) => text.replace(/\/$/, ''))
  .regex(
    REGISTRY_PATH,
    'use a host with an optional port and lower-case path, such as registry.example.com/kubeflow, and no scheme',
  );

const schema = z
  .strictObject({
    mirror: mirrorSchema.optional(),
    mirrors: z
      .record(
        z.string().regex(REGISTRY_HOST),
        mirrorSchema,
        keyError('use a registry host with no path, such as ghcr.io'),
      )
      .default({}),
    pullSecrets: z.array(dnsName).default([]),
  })
  .optional();

type RegistrySettings = NonNullable<z.output<typeof schema>>;

export const registry: Setting<RegistryProps, typeof schema> = {
  schema,
  *changes(props, release) {
    yield { type: 'mirror-images', relocate: relocator(props) };
    const secrets = [...new Set(props.pullSecrets)];
    if (secrets.length === 0) return;
    yield* forStartedPods(secrets, release);
    yield {
      type: 'pass',
      name: 'pull-secrets',
      run: (model, tools) => withPullSecrets(model, secrets, release, tools),
    };
  },
};

/** Keeping the source's host in the path means that two images never land on one name. */
export function relocator({ mirror, mirrors }: Pick<RegistrySettings, 'mirror' | 'mirrors'>): Relocate {
  const byHost = new Map(Object.entries(mirrors));
  const targets = [...byHost.values(), ...(mirror ? [mirror] : [])];
  // All of a private registry is the user's own. Of a public one, only the mirror's path is.
  const own = targets.map((target) => (isPublicRegistry(target.split('/')[0]!) ? target : target.split('/')[0]!));
  return (written) => {
    const image = qualifiedImage(written);
    const host = parseImage(image)?.registry;
    if (!host || own.some((prefix) => image.startsWith(`${prefix}/`))) return written;
    const target = byHost.get(host) ?? (mirror && `${mirror}/${host.replace(':', '-')}`);
    return target ? target + image.slice(host.length) : written;
  };
}
