import { listAt, valueAt } from '../../../kubernetes/manifest';
import type { Model } from '../../../plan/model';
import { UserError } from '../../../util/errors';
import { certificateIssuerOf, type Domain } from './props';

/** Nothing waits for the certificate, so one that can never be issued would leave every Application Healthy. */
export function checkAcmeSolvers(domain: Domain, gatewayNamespace: string, { objects }: Model): void {
  const [reason, issuer] = [whyNotHttp01(domain), certificateIssuerOf(domain)];
  if (!reason || !issuer) return;
  const added = objects.find(
    ({ facts: { group, kind, name, namespace = gatewayNamespace } }) =>
      group === issuer.group && kind === issuer.kind && name === issuer.name && namespace === gatewayNamespace,
  );
  const solvers = listAt(added?.manifest, 'spec', 'acme', 'solvers');
  if (solvers.length === 0 || solvers.some((solver) => valueAt(solver, 'dns01'))) return;
  throw new UserError(
    `domain.tls.issuer: the ${issuer.kind} ${issuer.name} only answers HTTP-01 challenges, but ${reason}. Give it a dns01 solver.`,
  );
}

function whyNotHttp01({ ingress, servingDomain }: Domain): string | undefined {
  if (servingDomain) return `those cannot prove *.${servingDomain}`;
  return ingress ? undefined : 'without domain.ingress the gateway asks for a login on their path';
}
