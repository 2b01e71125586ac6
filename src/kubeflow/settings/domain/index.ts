import { needsOf, type Setting } from '../../setting';
import { checkAcmeSolvers } from './acme';
import { entrance } from './entrance';
import { gateway } from './gateway';
import { certificateIssuerOf, type DomainProps, domainSchema } from './props';
import { servingAddresses } from './serving';

const schema = domainSchema.optional();

export const domain: Setting<DomainProps, typeof schema> = {
  schema,
  needs: (props) =>
    needsOf(
      'refuse',
      ['domain', true, 'kubeflow-gateway'],
      ['domain.tls.issuer', certificateIssuerOf(props), 'cert-manager'],
      ['domain.servingDomain', props.servingDomain, 'knative-serving'],
    ),
  problems: (props, release) =>
    (['service', 'ingress', 'gateway'] as const)
      .filter((prop) => props[prop] && release.isExternal('istio'))
      .map(
        (prop) => `domain.${prop}: the gateway's pods belong to your own Istio. Expose them there, and remove this.`,
      ),
  *changes(props, release) {
    const { namespace } = release.role('istio.gateway').facts;
    yield { type: 'check', check: (model) => checkAcmeSolvers(props, namespace!, model) };
    yield* gateway(props, release);
    yield* entrance(props, release);
    yield* servingAddresses(props, release);
  },
};
