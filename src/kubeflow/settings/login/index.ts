import { needsOf, type Setting } from '../../setting';
import { dex } from './dex';
import { oauth2Proxy } from './oauth2-proxy';
import { type LoginProps, loginSchema } from './props';
import { tokenIssuers } from './token-issuers';

export const login: Setting<LoginProps, typeof loginSchema> = {
  schema: loginSchema,
  needs: (props) =>
    needsOf(
      'refuse',
      ['login.users', props.users.length, 'dex'],
      ['login.connectors', props.connectors.length, 'dex'],
      ['login.tokenIssuers', props.tokenIssuers.length, 'oauth2-proxy'],
    ),
  problems: ({ connectors }, _release, address) =>
    connectors.flatMap(({ type }, index) =>
      type === 'ldap' || address
        ? []
        : `login.connectors[${index}]: the provider must send users back to a public address. Set domain.`,
    ),
  *changes(props, release, address) {
    if (release.has('dex')) yield* dex(props, release, address);
    if (!release.has('oauth2-proxy')) return;
    yield* oauth2Proxy(release, address);
    yield* tokenIssuers(props, release, address);
  },
};
