import type { Port } from '../kubernetes/facts';
import type { Model, ModelObject } from '../plan/model';
import { append } from '../util/collections';
import { Doors } from './doors';
import type { PassTools } from './setting';

/** Lets the API server through to every admission and conversion webhook that a policy would keep it from. */
export function withReachableWebhooks(model: Model, tools: PassTools): Model {
  const doors = new Doors(model, tools);
  const called = new Map<ModelObject, Port[]>();
  for (const { facts } of model.objects) {
    const converter = { service: facts.crd?.conversionService, port: facts.crd?.conversionPort };
    for (const { service, port = 443 } of facts.webhooks ?? [converter]) {
      const target = service && doors.index.get(service)?.facts.targetPorts?.[port];
      if (target) for (const server of doors.index.workloadsBehind(service)) append(called, server, target);
    }
  }
  const policies = [...called].flatMap(([server, ports]) =>
    doors.open(server, { ports, purpose: 'api-server' }, 'webhooks'),
  );
  return { ...model, objects: [...model.objects, ...policies] };
}
