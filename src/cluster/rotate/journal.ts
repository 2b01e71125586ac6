import type { Credential } from '../../kubernetes/credentials';
import type { Labels, Manifest } from '../../kubernetes/manifest';
import { UserError } from '../../util/errors';
import { secretValue } from '../bootstrap/secrets';
import type { Kubectl } from '../kubectl';

/** What a rotation needs to go on after an interruption. It is kept in a Secret beside the one that changes. */
export interface Journal {
  /** The new random values, by name. A user's password is not among them, since only its hash is ever stored. */
  readonly values: Labels;
  /** The Secrets as they were. An immutable one is gone for a moment while it is replaced. */
  readonly former: readonly Manifest[];
}

const KEY = 'cdk8s-kubeflow-rotation.json';

export const journalName = ({ name }: Credential): string => `${name}.rotation`;

export async function readJournal(cluster: Kubectl, credential: Credential): Promise<Journal | undefined> {
  const [secret] = await cluster.get('secret', [journalName(credential)], credential.namespace);
  if (!secret) return undefined;
  const text = secretValue(secret, KEY);
  if (text) return JSON.parse(text) as Journal;
  throw new UserError(
    `The Secret ${credential.namespace}/${journalName(credential)} is not one that "rotate" made, and it needs that name. Rename yours.`,
  );
}

/** Of two rotations that start at once, the second fails here. */
export function writeJournal(cluster: Kubectl, credential: Credential, journal: Journal): Promise<void> {
  return cluster.create({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { namespace: credential.namespace, name: journalName(credential) },
    data: { [KEY]: Buffer.from(JSON.stringify(journal)).toString('base64') },
  });
}

export function deleteJournal(cluster: Kubectl, credential: Credential): Promise<void> {
  return cluster.delete('secret', [journalName(credential)], credential.namespace);
}
