import { jsonPatch } from '../edits';
import type { Repair } from './repair';

/** `rule` is the place of the rule on Ingresses in the editors' role. */
export function editorRoutes(rule: number): Repair {
  const path = `/rules/${rule}/resources/0`;
  return {
    id: 'editor-routes',
    components: ['kubeflow-roles'],
    reason: "An editor's Ingress can claim any host and path on the shared gateway",
    source: 'istio/istio, pkg/config/mesh/mesh.go',
    edits: (release) => [
      jsonPatch(
        release.role('kubeflow-roles.editorRights'),
        { op: 'test', path: `/rules/${rule}/apiGroups`, value: ['networking.k8s.io'] },
        { op: 'test', path, value: 'ingresses' },
        { op: 'remove', path },
      ),
    ],
  };
}
