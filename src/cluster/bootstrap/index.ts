import type { Mirrors } from '../../upstream/source';
import { liveApplications, type Target } from '../target';
import { adoptionSteps } from './adopt';
import { crdHeadStart } from './crds';
import { externalCrdSteps } from './external-crds';
import { misfitsOf } from './fit';
import { formerSyncSteps } from './former-sync';
import { gateStep, readArgoCdConfig } from './gate';
import { preflight } from './preflight';
import { restoredClaimSteps } from './restored-claims';
import { readRoot, rootSteps } from './root';
import { findSecrets, type FirstLogin, secretSteps } from './secrets';
import type { Step } from './step';

export interface BootstrapListener {
  /** Called once for each password, as soon as it is in the cluster. Nothing else keeps it. */
  login(login: FirstLogin): void;
  note(text: string): void;
}

export interface BootstrapOptions {
  readonly mirrors: Mirrors;
  /** Go on although the cluster does not seem to fit. */
  readonly force?: boolean;
  /** How long a step may wait for pods. */
  readonly timeoutMs: number;
}

export interface BootstrapPlan {
  /** While there are any, there are no steps. */
  readonly problems: readonly string[];
  /** What does not fit this cluster, and yet does not stop the install. */
  readonly warnings: readonly string[];
  /** Secrets that the user provides and that are not there yet. Their pods will wait. */
  readonly awaited: readonly string[];
  readonly steps: readonly Step[];
}

/** Reads the cluster and works out what is left to do. It writes nothing. */
export async function planBootstrap(
  target: Target,
  { mirrors, force, timeoutMs }: BootstrapOptions,
  listener: BootstrapListener,
): Promise<BootstrapPlan> {
  const [config, secrets, root, applications] = await Promise.all([
    readArgoCdConfig(target),
    findSecrets(target),
    readRoot(target),
    liveApplications(target),
  ]);
  const [faults, misfits] = await Promise.all([
    preflight(target, { config, secrets, root }),
    misfitsOf(target, mirrors, applications),
  ]);
  const isFirstInstall = !applications.has(target.plan.root);
  // Once the root is there, Argo CD goes on whatever this says.
  const refused = isFirstInstall && !force ? misfits.filter(({ isRisk }) => !isRisk) : [];
  const problems = [...faults, ...refused.map(({ text }) => `${text} If you know better, pass --force.`)];
  const warnings = misfits.filter((misfit) => !refused.includes(misfit)).map(({ text }) => text);
  const awaited = [...secrets]
    .filter(([{ generate }, secret]) => !generate && !secret)
    .map(([{ namespace, name, keys }]) => `${namespace}/${name} (${keys.join(', ')})`);
  if (problems.length > 0) return { problems, warnings, awaited, steps: [] };

  if (target.plan.fleet && target.plan.objects.length === 0) {
    listener.note(
      'Each cluster also needs its credentials: run bootstrap --cluster NAME --destination-context CONTEXT.',
    );
  }
  const [credentials, claims, adoption, crds] = await Promise.all([
    secretSteps(target, secrets, listener.login),
    restoredClaimSteps(target),
    isFirstInstall ? adoptionSteps(target, { config: config!, secrets }, { mirrors, timeoutMs }) : [],
    isFirstInstall ? crdHeadStart(target, mirrors, listener.note) : [],
  ]);
  return {
    problems,
    warnings,
    awaited,
    steps: [
      ...credentials,
      ...claims,
      ...adoption,
      ...externalCrdSteps(target),
      ...crds,
      ...gateStep(target, config!),
      ...rootSteps(target, root),
      ...formerSyncSteps(target, root, timeoutMs),
    ],
  };
}
