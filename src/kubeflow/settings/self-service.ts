import { z } from 'zod';
import { deny, type Edit, jsonPatch, setEnv } from '../../upstream/edits';
import type { Release } from '../../upstream/release';
import { UserError } from '../../util/errors';
import { needsOf, type Setting } from '../setting';
import { type QuotaProps, quotaSchema } from './profiles/props';
import { hardLimits } from './profiles/quota';

export interface SelfServiceProps {
  /** Each profile that is made in the dashboard gets this. A change reaches only those made later. */
  readonly quota: QuotaProps;
}

const schema = z
  .strictObject({
    quota: quotaSchema.refine((quota) => Object.keys(hardLimits(quota)).length > 0, 'give at least one limit'),
  })
  .optional()
  .transform((props) => ({ quota: props?.quota }));

/** KFAM, the dashboard's access service, writes Profiles in this version. The program and the controller use v1. */
const KFAM_VERSION = 'v1beta1';

export const selfService: Setting<SelfServiceProps, typeof schema> = {
  schema,
  needs: ({ quota }) => needsOf('refuse', ['selfService', quota, 'dashboard']),
  *changes({ quota }, release) {
    if (quota) {
      yield setEnv(release.role('dashboard.server'), { REGISTRATION_FLOW: 'true' });
      yield defaultQuota(quota, release);
      return;
    }
    // The dashboard only hides its page, and KFAM asks nobody.
    const operation = { ports: ['8081'], methods: ['POST', 'DELETE'], paths: ['/kfam/v1/profiles*'] };
    for (const controller of release.installed('profiles.controller'))
      yield deny(controller, 'self-service', operation);
  },
};

/** The API server fills in a version's defaults for those who write in that version. */
function defaultQuota(quota: QuotaProps, release: Release): Edit {
  const definition = release.role('profiles.definition');
  const index = definition.facts.crd!.served.indexOf(KFAM_VERSION);
  if (index < 0)
    throw new UserError(
      `selfService: Kubeflow ${release.name} has no ${KFAM_VERSION} of Profile to hold the quota. Remove this.`,
    );
  const version = `/spec/versions/${index}`;
  const field = `${version}/schema/openAPIV3Schema/properties/spec/properties/resourceQuotaSpec`;
  return jsonPatch(
    definition,
    { op: 'test', path: `${version}/name`, value: KFAM_VERSION },
    { op: 'test', path: `${version}/storage`, value: false },
    { op: 'add', path: `${field}/default`, value: { hard: hardLimits(quota) } },
    { op: 'add', path: `${field}/properties/hard/default`, value: hardLimits(quota) },
  );
}
