import { type Manifest, nestAt, valueAt } from '../kubernetes/manifest';
import { breachesOf, policyOf, withRestrictedDefaults } from '../kubernetes/pod-security';
import { podTemplatePath } from '../kubernetes/pods';
import { copyOf, mergeMaps } from '../util/merge';
import type { Model, ModelObject } from './model';
import { withManifest } from './patching';

/**
 * A restricted namespace refuses every pod that is silent on four settings, as cdk8s-plus and most charts are. So an
 * added workload gets them. One that asks for more stays as it is, and the rule `pod-security` names the lines.
 */
export function withPodSecurity(model: Model): Model {
  const namespaces = model.objects.filter(({ facts }) => facts.kind === 'Namespace');
  const policies = new Map(namespaces.map(({ facts }) => [facts.name, policyOf(facts.labels)]));
  const admitted = (object: ModelObject): ModelObject => {
    const [path, policy] = [podTemplatePath(object.facts), policies.get(object.facts.namespace ?? '')];
    if (!object.manifest || !path || policy?.level !== 'restricted') return object;
    const template = valueAt(object.manifest, ...path);
    if (breachesOf(template, policy).length === 0) return object;
    const completed = withRestrictedDefaults(template);
    if (breachesOf(completed, policy).length > 0) return object;
    return withManifest(object, copyOf(mergeMaps<Manifest>(object.manifest, nestAt(path, completed))));
  };
  return { ...model, objects: model.objects.map(admitted) };
}
