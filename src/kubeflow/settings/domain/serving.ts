import { type Edit, patch, setEmbedded } from '../../../upstream/edits';
import type { Release } from '../../../upstream/release';
import { type Domain, schemeOf } from './props';

/** One label, so that one wildcard certificate covers every name. */
const LABEL_TEMPLATE = '{{ .Name }}-{{ .Namespace }}';

/** The addresses that Knative and KServe give to models. */
export function* servingAddresses(domain: Domain, release: Release): Iterable<Edit> {
  const { host, servingDomain } = domain;
  if (release.has('knative-serving')) {
    yield patch(release.role('knative-serving.domains'), {
      data: { 'example.com': null, [servingDomain ?? host]: '' },
    });
    const data = {
      'default-external-scheme': schemeOf(domain),
      'domain-template': servingDomain && `${LABEL_TEMPLATE}.{{ .Domain }}`,
    };
    yield patch(release.role('knative-serving.network'), { data });
  }
  if (!release.has('kserve')) return;

  const ingress = {
    // The paths are routed on this host, though KServe's example says that it is for raw mode only.
    ingressDomain: host,
    urlScheme: schemeOf(domain),
    pathTemplate: '/serving/{{ .Namespace }}/{{ .Name }}',
    domainTemplate: `${LABEL_TEMPLATE}.${servingDomain ?? host}`,
  };
  const configuration = release.role('kserve.configuration');
  for (const [field, value] of Object.entries(ingress))
    yield setEmbedded(configuration, `data.ingress.${field}`, value);
}
