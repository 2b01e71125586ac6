import { Application, type ApplicationSpecSyncPolicy } from '../../imports/application-argoproj.io';
import { manifestOf } from '../kubernetes/authoring';
import type { Manifest } from '../kubernetes/manifest';
import { SYNC_WAVE } from './sync-settings';
import type { IgnoreRule } from './ignore-rules';
import { CASCADE_FINALIZER, GATE_LABEL, type GateMode, REVISION_ANNOTATION, ROOT_LABEL } from './labels';
import { type ArgoCdSettings, IN_CLUSTER } from './settings';

/** A folder of the repository. */
export interface Source {
  readonly path: string;
  readonly type: 'directory' | 'kustomize' | 'helm';
  /** Files of a directory that are left out, relative to it. */
  readonly exclude?: readonly string[];
}

export interface LayerApplication {
  readonly name: string;
  readonly root: string;
  readonly wave: number;
  readonly project: string;
  readonly namespace: string;
  readonly sources: readonly Source[];
  readonly ignoreRules: readonly IgnoreRule[];
  /** It holds CRDs and nothing else. */
  readonly onlyCrds: boolean;
  /** No later layer needs its last wave. */
  readonly passesEarly?: boolean;
}

function backoff({ retry }: ArgoCdSettings): NonNullable<ApplicationSpecSyncPolicy['retry']>['backoff'] {
  return { duration: '5s', factor: 2, maxDuration: retry.maxBackoff };
}

export function layerApplication(layer: LayerApplication, argocd: ArgoCdSettings): Manifest {
  // Argo CD's view of CRDs lags for minutes after many change. Self-heal would apply them again and again meanwhile,
  // and the next layer would wait for a status that tells it nothing.
  const gate: GateMode = layer.onlyCrds ? 'applied' : layer.passesEarly ? 'started' : 'healthy';
  const selfHeal = !layer.onlyCrds && argocd.sync === 'automated';
  return manifestOf(
    (scope) =>
      new Application(scope, 'layer', {
        metadata: {
          name: layer.name,
          namespace: argocd.namespace,
          labels: { [ROOT_LABEL]: layer.root, [GATE_LABEL]: gate },
          annotations: { [SYNC_WAVE]: String(layer.wave), [REVISION_ANNOTATION]: argocd.revision },
          finalizers: [CASCADE_FINALIZER],
        },
        spec: {
          project: layer.project,
          destination: { ...argocd.destination, namespace: layer.namespace },
          sources: layer.sources.map(({ path, type, exclude }) => ({
            repoUrl: argocd.repoUrl,
            targetRevision: argocd.revision,
            path,
            directory: type === 'directory' ? { recurse: true, exclude: exclude && `{${exclude.join()}}` } : undefined,
          })),
          ignoreDifferences: layer.ignoreRules.length > 0 ? [...layer.ignoreRules] : undefined,
          syncPolicy: {
            automated: { prune: true, selfHeal: selfHeal || undefined },
            syncOptions: layer.onlyCrds
              ? ['ServerSideApply=true']
              : ['PruneLast=true', 'RespectIgnoreDifferences=true'],
            retry: { limit: argocd.retry.limit, backoff: backoff(argocd) },
          },
        },
      }),
  );
}

export interface RootApplication {
  readonly name: string;
  readonly project: string;
  /** The folder with `rootKustomization`. */
  readonly path: string;
}

export function rootApplication({ name, project, path }: RootApplication, argocd: ArgoCdSettings): Manifest {
  return manifestOf(
    (scope) =>
      new Application(scope, 'root', {
        metadata: { name, namespace: argocd.namespace, finalizers: [CASCADE_FINALIZER] },
        spec: {
          project,
          destination: { ...IN_CLUSTER, namespace: argocd.namespace },
          source: {
            repoUrl: argocd.repoUrl,
            targetRevision: argocd.revision,
            path,
            kustomize: {
              commonAnnotations: { [REVISION_ANNOTATION]: '${ARGOCD_APP_REVISION}' },
              commonAnnotationsEnvsubst: true,
            },
          },
          syncPolicy: {
            automated: argocd.sync === 'automated' ? { prune: true, selfHeal: true } : undefined,
            // A layer that is slow to go must not hold up the others.
            syncOptions: ['PruneLast=true'],
            // Each try reads the newest commit, so a fix ends the retrying.
            retry: { limit: -1, refresh: true, backoff: backoff(argocd) },
          },
        },
      }),
  );
}
