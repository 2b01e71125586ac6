import { claimSource } from '../../kubernetes/claim-source';
import type { Credential } from '../../kubernetes/credentials';
import { makeKey } from '../../kubernetes/identity';
import { listAt, type Manifest, textAt, valueAt } from '../../kubernetes/manifest';
import { journalName } from '../rotate/journal';
import type { Target } from '../target';
import type { SecretsFound } from './secrets';

/** Missing Secrets that a volume was set up with. A newly generated one would lock the server's clients out. */
export async function lostCredentialProblems(target: Target, secrets: SecretsFound): Promise<string[]> {
  const missing = [...secrets].filter(
    ([{ generate, claims, immutable }, secret]) => generate && (claims ?? immutable) && !secret,
  );
  if (missing.length === 0) return [];
  const volumes = await target.cluster.list('persistentvolumes');
  return (await Promise.all(missing.map(([credential]) => problemsOf(target, credential, volumes)))).flat();
}

async function problemsOf(
  { cluster, plan }: Target,
  credential: Credential,
  volumes: readonly Manifest[],
): Promise<string[]> {
  const { namespace, name, keys, claims = [] } = credential;
  const missing = `The Secret ${namespace}/${name} is missing`;
  const [[journal], live, deployments] = await Promise.all([
    cluster.get('secret', [journalName(credential)], namespace),
    cluster.get('persistentvolumeclaim', claims, namespace),
    cluster.list('deployments', namespace),
  ]);
  if (journal) return [`${missing}, as its rotation was interrupted. Run "cdk8s-kubeflow rotate ${name}" again.`];

  return claims.flatMap((claimName) => {
    const claim = live.find(({ metadata }) => metadata.name === claimName);
    const planned = plan.objects.find(({ key }) => key === makeKey('PersistentVolumeClaim', namespace, claimName));
    const source = claimSource(claim) ?? planned?.filledFrom ?? heldVolume(volumes, namespace, claimName, claim);
    if (source) {
      return (
        `${missing}, but the claim ${claimName} comes from ${source}, whose data would not take a new one. ` +
        `Restore the Secret. If that volume is empty, create the Secret yourself, with ${keys.join(' and ')}.`
      );
    }
    const isBound = claim && textAt(claim, 'status', 'phase') === 'Bound';
    return isBound && !deployments.some((deployment) => waitsForFirstStart(deployment, claim))
      ? `${missing}, but the volume ${claimName} was set up with it and would not take a new one. ` +
          `Restore the Secret, or, if its server still runs, make a new one with "cdk8s-kubeflow rotate ${name}". ` +
          'To start afresh and lose that data, delete the claim.'
      : [];
  });
}

const createdAt = (object: Manifest): number => Date.parse(textAt(object, 'metadata', 'creationTimestamp') ?? '');

/** A volume that is reserved for the claim, or that was there before the claim got it. */
function heldVolume(
  volumes: readonly Manifest[],
  namespace: string,
  name: string,
  claim: Manifest | undefined,
): string | undefined {
  const held = volumes.find((volume) => {
    const holder = valueAt(volume, 'spec', 'claimRef');
    if (textAt(holder, 'namespace') !== namespace || textAt(holder, 'name') !== name) return false;
    // With another uid, it was released by a claim that is gone, and binds to no new one.
    const uid = textAt(holder, 'uid');
    return !uid || (uid === claim?.metadata.uid && createdAt(volume) < createdAt(claim));
  });
  return held && `the existing volume ${held.metadata.name}`;
}

/** A claim and its first consumer are applied in one wave, at worst a few retries apart. */
const SAME_WAVE_MS = 10 * 60_000;

/** A component that was turned on before `bootstrap` ran has a bound volume too, but an empty one. */
function waitsForFirstStart(deployment: Manifest, claim: Manifest): boolean {
  const volumes = listAt(deployment, 'spec', 'template', 'spec', 'volumes');
  return (
    volumes.some((volume) => textAt(volume, 'persistentVolumeClaim', 'claimName') === claim.metadata.name) &&
    createdAt(deployment) - createdAt(claim) < SAME_WAVE_MS &&
    deployment.metadata.annotations?.['deployment.kubernetes.io/revision'] === '1' &&
    !listAt(deployment, 'status', 'conditions').some((each) => textAt(each, 'reason') === 'NewReplicaSetAvailable')
  );
}
