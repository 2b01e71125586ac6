// The rules of Istio's AuthorizationPolicy, as its reference defines them. A field that is not listed here is an error.
import { z } from 'zod';

/** What a proxy knows of a request. What it does not know is absent. */
export interface Attributes {
  readonly port: number;
  readonly principal?: string;
  readonly namespace?: string;
  /** Absent on a port that does not speak HTTP. */
  readonly http?: {
    readonly method: string;
    readonly path: string;
    readonly headers: Readonly<Record<string, string>>;
    readonly requestPrincipal?: string;
  };
}

const values = z.array(z.string().regex(/^[^{}]*$/, 'path templates are not known')).optional();
const source = z.strictObject({
  principals: values,
  notPrincipals: values,
  namespaces: values,
  notNamespaces: values,
  requestPrincipals: values,
  notRequestPrincipals: values,
});
const operation = z.strictObject({
  ports: values,
  notPorts: values,
  methods: values,
  notMethods: values,
  paths: values,
  notPaths: values,
});
const condition = z.strictObject({
  key: z.string().regex(/^(source\.namespace|request\.headers\[[a-z-]+\])$/),
  values,
  notValues: values,
});
export const ruleSchema = z.strictObject({
  from: z
    .array(z.strictObject({ source }))
    .min(1)
    .default([{ source: {} }]),
  to: z
    .array(z.strictObject({ operation }))
    .min(1)
    .default([{ operation: {} }]),
  when: z.array(condition).default([]),
});

/** `*` alone asks for any value, and at one end for a suffix or a prefix. Elsewhere it stands for itself. */
function fits(pattern: string, value: string | undefined): boolean {
  if (!value) return false;
  if (pattern.startsWith('*')) return value.endsWith(pattern.slice(1));
  return pattern.endsWith('*') ? value.startsWith(pattern.slice(0, -1)) : value === pattern;
}

function holds(value: string | undefined, wanted: readonly string[] = [], unwanted: readonly string[] = []): boolean {
  const isIn = (patterns: readonly string[]) => patterns.some((pattern) => fits(pattern, value));
  return (wanted.length === 0 || isIn(wanted)) && !isIn(unwanted);
}

/** Without HTTP, a field that needs it fails in an ALLOW rule, and is left out of any other. */
export function matches({ from, to, when }: z.output<typeof ruleSchema>, seen: Attributes, isAllow: boolean): boolean {
  const { http } = seen;
  const holdsInHttp: typeof holds = (value, wanted = [], unwanted = []) =>
    http ? holds(value, wanted, unwanted) : !isAllow || wanted.length + unwanted.length === 0;
  return (
    from.some(
      ({ source }) =>
        holds(seen.principal, source.principals, source.notPrincipals) &&
        holds(seen.namespace, source.namespaces, source.notNamespaces) &&
        holdsInHttp(http?.requestPrincipal, source.requestPrincipals, source.notRequestPrincipals),
    ) &&
    to.some(
      ({ operation }) =>
        holds(String(seen.port), operation.ports, operation.notPorts) &&
        holdsInHttp(http?.method, operation.methods, operation.notMethods) &&
        holdsInHttp(http?.path, operation.paths, operation.notPaths),
    ) &&
    when.every(({ key, values, notValues }) => {
      const header = /\[(.*)\]/.exec(key)?.[1];
      return header ? holdsInHttp(http?.headers[header], values, notValues) : holds(seen.namespace, values, notValues);
    })
  );
}
