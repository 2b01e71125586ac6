import type { Release } from '../../upstream/release';
import { didYouMean } from '../../util/errors';
import { someOf } from '../../util/wording';
import type { KubeflowSettings } from '../props';
import { AZURE_LABEL } from './profiles/identity';
import { isCalledDirectly } from './proxy/props';
import { POD_IDENTITY } from './s3/props';
import { emailSchema } from './shared/schemas';

/** Adds to one prop what another implies, where both settings would otherwise write the same field. */
export function withImplied(settings: KubeflowSettings): KubeflowSettings {
  const { notebooks, profiles } = settings;
  if (!profiles.some(({ identity }) => identity?.azure)) return settings;
  const podDefaults = [...new Set([...(notebooks?.defaults?.podDefaults ?? []), AZURE_LABEL])];
  return { ...settings, notebooks: { ...notebooks, defaults: { ...notebooks?.defaults, podDefaults } } };
}

/** Where two props contradict each other. No setting can see that alone. */
export function disagreements(settings: KubeflowSettings, release: Release): string[] {
  return [
    ...spellingProblems(settings),
    ...namespaceProblems(settings, release),
    ...(release.has('pipelines')
      ? [...keyProblems(settings), ...identityProblems(settings), ...proxyProblems(settings, release)]
      : []),
  ];
}

function keyProblems({ s3, profiles, selfService }: KubeflowSettings): string[] {
  if (!s3?.profileCredentials) return [];
  const { byProfile, shared } = s3.profileCredentials;
  if (shared && selfService.quota)
    return [
      'selfService: anyone who can log in could make a profile and read s3.profileCredentials.shared. List the keys in byProfile, and remove the shared one.',
    ];
  const declared = new Set(profiles.map(({ name }) => name));
  const unlisted = [...declared].filter((name) => !Object.hasOwn(byProfile, name));
  if (unlisted.length === 0) return [];
  if (!shared)
    return [
      `s3.profileCredentials has no key for ${someOf(unlisted, 20)}. Add each to byProfile, or give a shared key.`,
    ];
  // A name that is not in `profiles` may be that of a profile made in the dashboard, or a slip for one that is.
  const [stranger] = Object.keys(byProfile).filter((name) => !declared.has(name));
  if (!stranger) return [];
  return [
    `s3.profileCredentials.byProfile.${stranger}: there is no such profile, and ${someOf(unlisted, 5)} would get the shared key.` +
      `${didYouMean(stranger, unlisted)} If the name is right, list every profile, with the key that it should have.`,
  ];
}

/** The cloud keeps the profiles' artifacts apart only if each has an identity of its own. */
function identityProblems({ s3, gcs, profiles }: KubeflowSettings): string[] {
  if (s3 && gcs) return ['s3 and gcs: Pipelines keeps its artifacts in one bucket. Remove one of them.'];
  const [prop, cloud, servers] = gcs
    ? (['gcs.serviceAccount', 'google', gcs.serviceAccount] as const)
    : (['s3.role', 'aws', s3?.role] as const);
  if (!gcs && !servers) return [];
  const holders = new Map([[servers, prop as string]]);
  return profiles.flatMap(({ name, identity }, index) => {
    const [own, field] = [identity?.[cloud], `profiles[${index}].identity.${cloud}`];
    if (!own)
      return servers && servers !== POD_IDENTITY
        ? `${field}: with ${prop}, ${name} needs an identity of its own to store artifacts. Give it one.`
        : [];
    const holder = holders.get(own);
    if (holder) return `${field}: it is also ${holder}, so ${name} could read others' artifacts. Give it its own.`;
    holders.set(own, field);
    return [];
  });
}

/** The UI's S3 client leaves proxies to Node, which has known of them since 22.21. Its client for roles uses none. */
function proxyProblems({ proxy, s3 }: KubeflowSettings, release: Release): string[] {
  if (!proxy || !s3) return [];
  const { endpoint, role } = s3;
  const obstacles = {
    [endpoint.hostname]: release.table.uiKnowsProxies
      ? endpoint.protocol === 'http:' && 'uses a proxy only for HTTPS'
      : `of Kubeflow ${release.name} cannot use a proxy`,
    // Pod Identity's agent is on the node.
    ...(role &&
      role !== POD_IDENTITY && { [endpoint.hostname.replace('s3.', 'sts.')]: 'uses no proxy to assume its role' }),
  };
  return Object.entries(obstacles).flatMap(([host, obstacle]) =>
    obstacle && !isCalledDirectly(proxy, host)
      ? `proxy: the Pipelines UI ${obstacle}. Let the cluster reach ${host} directly, and list that in proxy.noProxy.`
      : [],
  );
}

/** Kubernetes and Istio compare names exactly, so a user spelt in another case would get no access. */
function spellingProblems({ login, profiles }: KubeflowSettings): string[] {
  const spellings = new Map(login.users.map(({ email }) => [email.toLowerCase(), email]));
  // Dex gives Microsoft's users in lower case. Another connector could name any, and a machine token one that is no address.
  const onlyMicrosoft = login.connectors.length > 0 && login.connectors.every(({ type }) => type === 'microsoft');
  const isLowered = (user: string): boolean =>
    onlyMicrosoft && (login.tokenIssuers.length === 0 || emailSchema.safeParse(user).success);
  return profiles.flatMap(({ owner, contributors }, index) =>
    [owner, ...contributors.map(({ user }) => user)].flatMap((user) => {
      const lower = user.toLowerCase();
      const spelling = spellings.get(lower) ?? (isLowered(user) ? lower : user);
      return spelling === user ? [] : `profiles[${index}]: ${user} logs in as ${spelling}. Spell it that way.`;
    }),
  );
}

/** Namespaces that add-ons commonly use. */
const ADD_ONS = ['argocd', 'external-dns', 'external-secrets', 'ingress-nginx', 'monitoring', 'vault'];

function namespaceProblems({ profiles, argocd, monitoring }: KubeflowSettings, { catalog }: Release): string[] {
  const upstream = catalog.builds.flatMap(({ objects }) => objects.map(({ namespace }) => namespace));
  const taken = new Set(['default', argocd.namespace, monitoring?.namespace, ...ADD_ONS, ...upstream]);
  return profiles.flatMap(({ name }, index) =>
    taken.has(name) || /^(kube|openshift)-|-system$/.test(name)
      ? `profiles[${index}].name: ${name} is a system namespace, which its owner would control. Choose another name.`
      : [],
  );
}
