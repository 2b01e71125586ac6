import type { BuiltInKinds } from '../../imports/kubernetes-types';

interface Directive {
  readonly $patch?: 'delete' | 'replace' | 'merge';
}

/** Every field is optional or `null`, at any depth. */
type Fields<T> = { readonly [Field in keyof T]?: Part<NonNullable<T[Field]>> | null };

type Part<T> = T extends readonly (infer Item)[] ? readonly Part<Item>[] : T extends object ? Fields<T> & Directive : T;

/** A strategic merge patch for a kind. Kubernetes' own kinds are checked by the compiler; any other takes any field. */
export type MergePatch<Kind extends string = string> = Kind extends keyof BuiltInKinds
  ? Fields<Omit<BuiltInKinds[Kind], 'apiVersion' | 'kind'>>
  : Readonly<Record<string, unknown>>;
