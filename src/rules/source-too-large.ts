import { SOURCE_LIMIT } from '../argocd/limits';
import type { Rule } from './shared/rule';

export const sourceTooLarge: Rule = {
  consequence: 'Argo CD refuses to read a directory source that is over its limit.',
  find: ({ applications }) =>
    applications.flatMap((target) =>
      target.directories
        .filter(({ bytes }) => bytes > SOURCE_LIMIT)
        .map(({ path, bytes }) => ({
          target,
          cause: `${path} holds ${bytes} bytes of manifests, and the limit is ${SOURCE_LIMIT}`,
          fix: 'Split it into several sources. A kustomize source has no limit: pipe what it builds to "check -".',
        })),
    ),
};
