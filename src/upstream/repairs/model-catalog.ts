import { bindings } from '../../kubernetes/bindings';
import { beside, principalOf, redirectReaders, remove } from '../edits';
import type { Repair } from './repair';

export const modelCatalog: Repair = {
  id: 'model-catalog',
  components: ['model-catalog'],
  reason: 'The mesh lets nothing reach the model catalog, and it sends a placeholder as its Hugging Face key',
  source: 'kubeflow/community-distribution, applications/hub/upstream/options/catalog/base',
  *edits(release) {
    for (const secret of release.installed('model-catalog.hubKey'))
      yield* [...redirectReaders(release, secret, { HF_API_KEY: null }), remove(secret)];

    const server = release.role('model-catalog.server');
    const { name, namespace, selector } = server.facts;
    const principals = [principalOf(release.role('model-registry.ui'))];
    const spec = { selector: { matchLabels: selector }, rules: [{ from: [{ source: { principals } }] }] };
    yield beside(
      server,
      (scope) =>
        new (bindings.authorizationPolicy().AuthorizationPolicy)(scope, name, { metadata: { name, namespace }, spec }),
    );
  },
};
