import { holdsData } from '../../../argocd/annotations';
import { deletesItsClaims } from '../../../kubernetes/workloads';
import type { DangerRule } from './rule';
import { isKept } from './sync-options';

const CONTENTS: Readonly<Record<string, string>> = {
  CustomResourceDefinition: 'every object of its kind',
  Namespace: 'everything in it',
  Profile: "the user's namespace and volumes",
  StatefulSet: 'claims that are deleted with it',
};

export const dataRemoved: DangerRule = {
  id: 'data-removed',
  judge({ before, after }, sides) {
    if (after || !(holdsData(before.id) || deletesItsClaims(before.manifest))) return undefined;
    const change = `removed; it holds ${CONTENTS[before.id.kind] ?? 'the data on its volume'}`;
    if (isKept(before, sides)) {
      return {
        change,
        effect: 'Argo CD leaves it in the cluster and stops managing it.',
        fix: 'If that is meant, back up what it holds and delete it by hand after the merge. If not, put it back.',
      };
    }
    return {
      change,
      effect: 'A prune can delete it, with all that it holds.',
      fix: 'Back that up. To keep it, first merge a change that gives it the sync options Prune=false,Delete=false.',
    };
  },
};
