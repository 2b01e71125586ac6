import type { Repair } from './repair';

export const loginCookies: Repair = {
  id: 'login-cookies',
  components: ['oauth2-proxy'],
  reason: 'oauth2-proxy before 7.15.2 leaves stale login cookies in place',
  source: 'kubeflow/community-distribution d699bbda7',
  edits: () => [
    { type: 'repair-images', relocate: (image) => image.replace(/(?<=\/oauth2-proxy:)v7\.1[34]\.\d+$/, 'v7.15.2') },
  ],
};
