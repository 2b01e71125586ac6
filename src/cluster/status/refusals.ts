import { listAt, type Manifest, textAt, valueAt } from '../../kubernetes/manifest';
import { plannedKey, resourceId } from '../live';
import type { Diagnosis } from './obstacle';

export interface Refusal extends Diagnosis {
  /** The keys that the object may have in the plan: Argo CD gives cluster-scoped objects a namespace too. */
  readonly keys: readonly string[];
}

/** The objects that the Application's last sync could not apply. */
export function refusalsOf(application: Manifest): Refusal[] {
  const operation = valueAt(application, 'status', 'operationState');
  if (textAt(operation, 'phase') === 'Succeeded') return [];
  return listAt(operation, 'syncResult', 'resources')
    .filter((result) => textAt(result, 'status') === 'SyncFailed')
    .map((result) => {
      const id = resourceId(result);
      return {
        keys: [plannedKey(id), plannedKey({ ...id, namespace: undefined })],
        ...explainRefusal(textAt(result, 'message') ?? ''),
      };
    });
}

function explainRefusal(message: string): Diagnosis {
  if (/failed calling webhook "[^"]*cert-manager\.io"/.test(message)) {
    return {
      cause: 'cert-manager-not-ready',
      why: `cert-manager's webhook does not answer: ${message}`,
      next: CERT_MANAGER_ADVICE,
    };
  }
  if (
    /no matches for kind|could not find \S+ for requested resource|ensure CRDs are installed|the server could not find the requested/.test(
      message,
    )
  ) {
    return {
      cause: 'crd-not-established',
      why: `its CRD is not established: ${message}`,
      next: 'Install the CRD in an earlier layer, or enable the component that has it.',
    };
  }
  return {
    cause: 'refused-apply',
    why: `the API server refused it: ${message}`,
    next: message.includes('failed calling webhook')
      ? 'Bring up the pods behind that webhook. Argo CD retries; once it has given up, sync the Application or push a commit.'
      : 'Fix the object in your program, synthesize and push.',
  };
}

export const CERT_MANAGER_ADVICE = "Look at cert-manager's pods: kubectl get pods --namespace cert-manager";
