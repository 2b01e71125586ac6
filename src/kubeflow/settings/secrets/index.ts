import { z } from 'zod';
import type { Model } from '../../../plan/model';
import type { Setting } from '../../setting';
import {
  checkExceptions,
  type ExternalSecretsProps,
  externalSecretsSchema,
  withExternalSecrets,
} from './external-secrets';
import { generatedSecrets, withVolumesOfCredentials } from './generated';
import { bundledServers } from './servers';

export type SecretsProps =
  /** `bootstrap` generates Kubeflow's own Secrets. Those that other settings refer to are yours to create. */
  | { readonly mode: 'generated' }
  /** You create every Secret. `bootstrap` only checks that they are there. */
  | { readonly mode: 'existing' }
  | ExternalSecretsProps;

const schema = z
  .discriminatedUnion(
    'mode',
    [
      z.strictObject({ mode: z.literal('generated') }),
      z.strictObject({ mode: z.literal('existing') }),
      externalSecretsSchema,
    ],
    { error: "use { mode: 'generated' }, { mode: 'existing' } or { mode: 'external-secrets', store }" },
  )
  .default({ mode: 'generated' });

export const secrets: Setting<SecretsProps, typeof schema> = {
  schema,
  *changes(props, release) {
    yield* generatedSecrets(release);
    if (props.mode === 'external-secrets')
      yield { type: 'check', check: (model) => checkExceptions(props.except, model.credentials) };
    yield {
      type: 'pass',
      name: 'secrets',
      run(model, tools) {
        const generated = { ...withVolumesOfCredentials(model, release), servers: bundledServers(model, release) };
        if (props.mode === 'generated') return generated;
        return withoutRecipes(props.mode === 'existing' ? generated : withExternalSecrets(generated, props, tools));
      },
    };
  },
};

/** `bootstrap` then makes no password, so it has none to show. A recipe that the program gives stays. */
function withoutRecipes(model: Model): Model {
  const credentials = model.credentials.map((each) =>
    each.by === 'program' ? each : { ...each, credential: { ...each.credential, generate: undefined } },
  );
  return { ...model, credentials, logins: [] };
}
