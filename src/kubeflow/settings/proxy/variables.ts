import type { Release } from '../../../upstream/release';
import { sortedUnique } from '../../../util/collections';
import { isAddress, type Proxy } from './props';

export interface Variable {
  readonly name: string;
  readonly value: string;
}

const ALWAYS_DIRECT = [
  'localhost',
  '127.0.0.1',
  // The kubelet fills this in. Node and most of Python match no networks, so addresses that they call stand alone.
  '$(KUBERNETES_SERVICE_HOST)',
  'kubernetes.default',
  '.svc',
  '.cluster.local',
  // Where pods get a cloud identity.
  '169.254.169.254',
  '169.254.170.23',
  'metadata.google.internal',
  // Pods and Services. The last is GKE's range.
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '100.64.0.0/10',
  '34.118.224.0/20',
];

/** For a program in `namespace`, which may call the Services beside it by their bare names. Some read only one case. */
export function proxyVariables({ url, noProxy }: Proxy, { objects }: Release, namespace?: string): Variable[] {
  const services = objects.filter(({ facts }) => facts.kind === 'Service').map(({ facts }) => facts);
  const direct = [
    ...ALWAYS_DIRECT,
    ...sortedUnique(
      services.flatMap((each) => [`.${each.namespace}`, ...(each.namespace === namespace ? [each.name] : [])]),
    ),
    // Programs differ in whether one form includes the other.
    ...noProxy.flatMap((each) => (isAddress(each) ? each : [each, `.${each}`])),
  ];
  const values = { HTTP_PROXY: url.origin, HTTPS_PROXY: url.origin, NO_PROXY: [...new Set(direct)].join() };
  return Object.entries(values).flatMap(([name, value]) =>
    [name, name.toLowerCase()].map((each) => ({ name: each, value })),
  );
}
