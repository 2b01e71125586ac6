// The node double: plays the node, and the controllers that would live in its pods. No image runs.
import { readFileSync } from 'node:fs';
import { startAdmissionsEnforcer } from './aks';
import { startCaInjector } from './ca-injector';
import { startCertManager } from './cert-manager';
import { startExternalSecrets } from './external-secrets';
import { startIstio } from './istio';
import { startKnative } from './knative';
import { startKubelet } from './kubelet';
import { startLoadBalancer } from './load-balancer';
import { log } from './log';
import { defineKinds } from './operators';
import { startPodLedger } from './pod-ledger';
import { startProfiles } from './profiles';
import { startScheduler } from './scheduler';
import { startSelfCertifying } from './self-certifying';
import type { DoubleSettings } from './settings';
import { startStorage } from './storage';
import { startWebhookServers } from './webhook-servers';
import { World } from './world';

async function main(settings: DoubleSettings): Promise<void> {
  const world = new World(settings);
  startPodLedger(world);
  await startScheduler(world);
  await startStorage(world);
  startKubelet(world);
  startWebhookServers(world);
  startCertManager(world);
  startCaInjector(world);
  startSelfCertifying(world);
  startIstio(world);
  startKnative(world);
  startProfiles(world);
  if (settings.externalSecrets) await startExternalSecrets(world);
  if (settings.loadBalancer) startLoadBalancer(world);
  if (settings.aks) startAdmissionsEnforcer(world);
  await defineKinds(world, settings.kinds ?? []);
  log('watching');
}

void main(JSON.parse(readFileSync(process.argv[2]!, 'utf8')));
