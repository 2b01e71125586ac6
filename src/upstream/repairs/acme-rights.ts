import { jsonPatch } from '../edits';
import { toPatchRelease } from './patch-releases';
import type { Repair } from './repair';

const ACME_RULE = '/rules/2';
const apiGroups = ['acme.cert-manager.io'];

export const acmeRights: Repair = {
  id: 'acme-rights',
  components: ['cert-manager'],
  reason: "Holders of Kubernetes' edit role can forge ACME Orders and Challenges",
  source: 'GHSA-8rvj-mm4h-c258',
  edits: (release) => [
    toPatchRelease(/\/cert-manager-\w+$/, 'v1.16.5', 'v1.19.6', 'v1.20.3'),
    ...release.installed('cert-manager.editorRights').map((role) =>
      jsonPatch(
        role,
        { op: 'test', path: `${ACME_RULE}/apiGroups`, value: apiGroups },
        {
          op: 'replace',
          path: ACME_RULE,
          value: { apiGroups, resources: ['challenges'], verbs: ['delete', 'deletecollection', 'patch', 'update'] },
        },
        {
          op: 'add',
          path: '/rules/-',
          value: { apiGroups, resources: ['orders'], verbs: ['delete', 'deletecollection'] },
        },
      ),
    ),
  ],
};
