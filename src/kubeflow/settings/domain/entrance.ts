import { ApiObject } from 'cdk8s';
import type { k8s } from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { IGNORE_HEALTH } from '../../../argocd/annotations';
import { SYNC_WAVE } from '../../../argocd/sync-settings';
import { bindings } from '../../../kubernetes/bindings';
import { httpRoute } from '../../../kubernetes/http-route';
import type { Labels } from '../../../kubernetes/manifest';
import type { Release } from '../../../upstream/release';
import { add, type Change, LAST_WAVE, type Place } from '../../setting';
import { listensOn443 } from './gateway';
import { certificateIssuerOf, type Domain, isFronted, ownPortOf, serviceTypeOf, tlsSecretOf } from './props';

const NAME = 'kubeflow-gateway';
const POD_PORTS = { http: 8080, https: 8443, status: 15021, acmeSolver: 8089 };
const NODE_PORTS = { first: 30_000, last: 32_767 };

/**
 * Argo CD leaves an object with IGNORE_HEALTH out of its Application's health, but a later wave still waits for it.
 * Only a sync's last wave is not waited for. So all that may be slow shares one wave, in a layer of its own.
 * That wave is high enough to be the last in a single Application too.
 */
function metadataOf(name: string, annotations?: Labels): k8s.ObjectMeta {
  return { name, annotations: { ...annotations, [SYNC_WAVE]: String(LAST_WAVE), [IGNORE_HEALTH]: 'true' } };
}

/** What leads from outside the cluster to the gateway: the certificate, and a Service, an Ingress or a route. */
export function* entrance(domain: Domain, release: Release): Iterable<Change> {
  const { namespace, selector } = release.role('istio.gateway').facts;
  const place = placeIn(namespace!);
  const hosts = [domain.host, ...(domain.servingDomain ? [`*.${domain.servingDomain}`] : [])];

  const secretName = tlsSecretOf(domain);
  const issuerRef = certificateIssuerOf(domain);
  if (secretName && issuerRef) {
    const { Certificate } = bindings.certificate();
    const spec = { secretName, issuerRef, dnsNames: hosts };
    yield add(place, (scope) => new Certificate(scope, 'certificate', { metadata: metadataOf(NAME), spec }));
  } else if (secretName) {
    const credential = { namespace: namespace!, name: secretName, keys: ['tls.crt', 'tls.key'] };
    yield { type: 'credential', credential, fetchedAt: { ...place, annotations: metadataOf(NAME).annotations! } };
  }

  if (!release.has('istio')) return;
  const needsService = domain.service !== undefined || !isFronted(domain);
  if (needsService) yield add(place, (scope) => addService(scope, domain, selector!));
  const service = needsService ? NAME : release.role('istio.gatewayService').facts.name;
  if (domain.ingress) yield add(place, (scope) => addIngress(scope, domain, hosts, service));
  if (domain.gateway) {
    const route = httpRoute(metadataOf(NAME), domain.gateway, hosts, { name: service, port: 80 });
    yield add(place, (scope) => new ApiObject(scope, 'route', route));
  }

  // Where upstream closes the namespace, nothing from outside would reach the pods.
  if (!release.objects.some(({ facts }) => facts.kind === 'NetworkPolicy' && facts.namespace === namespace)) return;
  yield add(place, (scope) => openPorts(scope, NAME, selector!, [POD_PORTS.http, POD_PORTS.https, POD_PORTS.status]));
  const solvers = { 'acme.cert-manager.io/http01-solver': 'true' };
  if (issuerRef && domain.ingress)
    yield add(place, (scope) => openPorts(scope, `${NAME}-acme`, solvers, [POD_PORTS.acmeSolver]));
}

function placeIn(namespace: string): Place {
  const namespacedKinds = [
    'Certificate.cert-manager.io',
    'ExternalSecret.external-secrets.io',
    'HTTPRoute.gateway.networking.k8s.io',
    'Ingress.networking.k8s.io',
    'NetworkPolicy.networking.k8s.io',
    'Service',
  ];
  const allows = { namespaces: [namespace], clusterKinds: [], namespacedKinds };
  return { layer: { suffix: 'domain', wave: LAST_WAVE, namespace, allows }, component: 'domain' };
}

/** A second Service, since Knative needs upstream's long before a load balancer has an address. */
function addService(scope: Construct, domain: Domain, selector: Labels): void {
  const { KubeService, IntOrString } = bindings.kubernetes();
  const ports = servicePorts(domain).map((port) => ({ ...port, targetPort: IntOrString.fromNumber(port.targetPort) }));
  const { annotations, sourceRanges } = domain.service ?? {};
  new KubeService(scope, 'service', {
    metadata: metadataOf(NAME, annotations),
    spec: { type: serviceTypeOf(domain), selector, ports, loadBalancerSourceRanges: sourceRanges },
  });
}

function servicePorts(domain: Domain): { name: string; port: number; targetPort: number; nodePort?: number }[] {
  const http = { name: 'http2', port: 80, targetPort: POD_PORTS.http };
  const https = { name: 'https', port: 443, targetPort: POD_PORTS.https };
  const port = isFronted(domain) ? undefined : ownPortOf(domain);
  if (!port) return listensOn443(domain) ? [http, https] : [http];
  // There is no second port to redirect from, as the redirect would not name this one.
  const only = listensOn443(domain) ? https : http;
  if (serviceTypeOf(domain) !== 'NodePort') return [{ ...only, port }];
  // Another number belongs to whatever forwards to the nodes.
  return [{ ...only, nodePort: port >= NODE_PORTS.first && port <= NODE_PORTS.last ? port : undefined }];
}

function addIngress(scope: Construct, domain: Domain, hosts: string[], service: string): void {
  const { KubeIngress } = bindings.kubernetes();
  const secretName = tlsSecretOf(domain);
  const paths = [{ path: '/', pathType: 'Prefix', backend: { service: { name: service, port: { number: 80 } } } }];
  new KubeIngress(scope, 'ingress', {
    metadata: metadataOf(NAME, domain.ingress?.annotations),
    spec: {
      ingressClassName: domain.ingress?.className,
      // GKE refuses an entry without a Secret.
      tls: secretName ? [{ hosts, secretName }] : undefined,
      rules: hosts.map((host) => ({ host, http: { paths } })),
    },
  });
}

function openPorts(scope: Construct, name: string, pods: Labels, ports: readonly number[]): void {
  const { KubeNetworkPolicy, IntOrString } = bindings.kubernetes();
  new KubeNetworkPolicy(scope, name, {
    metadata: metadataOf(name),
    spec: {
      podSelector: { matchLabels: pods },
      policyTypes: ['Ingress'],
      ingress: [{ ports: ports.map((port) => ({ protocol: 'TCP', port: IntOrString.fromNumber(port) })) }],
    },
  });
}
