import { isDeepStrictEqual } from 'node:util';
import { isLongInteger } from '../long-integers';
import { isRecord, listAt } from '../manifest';
import { parseQuantity } from '../quantity';
import { faultsOf } from '../validation/constraint';
import { CONSTRAINTS } from '../validation';
import { Budget } from '../yaml/limits';
import { ownEntry } from '../../util/collections';
import { didYouMean } from '../../util/errors';
import { BUILT_IN } from './built-in';
import { matchesPattern } from './patterns';
import type { Schema } from './schema';

export interface Violation {
  readonly type: 'unknown' | 'invalid' | 'constraint';
  /** It names the field and never the value, which may be a secret. */
  readonly cause: string;
}

const RESOURCE_FIELDS: Readonly<Record<string, Schema>> = {
  apiVersion: { type: 'string' },
  kind: { type: 'string' },
  metadata: { $ref: 'meta.v1.ObjectMeta' },
};

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

/**
 * Walks the object, not the schema, so the time goes by the size of the object. A JSON Schema validator would first
 * compile a megabyte of schema for one small object, and knows nothing of pruning.
 */
export function violationsOf(object: unknown, root: Schema, budget = new Budget('An object')): Violation[] {
  const violations: Violation[] = [];
  let malformed = 0;
  const path: (string | number)[] = [];
  const report = (type: Violation['type'], text: string, ...more: string[]): void => {
    budget.spend('findings', 1);
    if (type !== 'constraint') malformed++;
    const steps = [...path, ...more].map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`));
    violations.push({ type, cause: `${steps.join('').slice(1)} ${text}` });
  };

  const visit = (step: string | number, value: unknown, schema: unknown): void => {
    path.push(step);
    if (isRecord(schema)) walk(value, schema);
    path.pop();
  };

  const walk = (value: unknown, given: Schema): void => {
    const schema = (given.$ref && BUILT_IN.definitions[given.$ref]) || given;
    // The API server reads a null field as absent, but cannot do so with an item of a list.
    const isItem = typeof path.at(-1) === 'number' && schema.type === 'object' && !schema.nullable;
    if ((value === null || value === undefined) && !isItem) return;
    const wanted = unmetDemand(value, schema);
    if (wanted) report('invalid', `must be ${wanted}`);
    else if (Array.isArray(value)) value.forEach((item, index) => visit(index, item, schema.items));
    else if (isRecord(value) && schema.type === 'object') {
      const before = malformed;
      walkFields(value, schema);
      // A write ignores the status.
      const constraint = path[0] === 'status' ? undefined : ownEntry(CONSTRAINTS, given.$ref ?? '');
      // A misspelt or mistyped field would be reported again, as missing.
      if (!constraint || malformed > before) return;
      for (const [field, text] of faultsOf(value, constraint)) report('constraint', text, ...(field ? [field] : []));
    }
  };

  const walkFields = (value: Record<string, unknown>, schema: Schema): void => {
    const own = isRecord(schema.properties) ? schema.properties : {};
    const fields = schema['x-kubernetes-embedded-resource'] ? { ...own, ...RESOURCE_FIELDS } : own;
    for (const name of Object.keys(value)) {
      const inner = Object.hasOwn(fields, name) ? fields[name] : schema.additionalProperties;
      if (inner) visit(name, value[name], inner);
      else if (!schema['x-kubernetes-preserve-unknown-fields']) {
        report('unknown', `is no field of this kind.${didYouMean(name, Object.keys(fields))}`, name);
      }
    }
    for (const name of listAt(schema, 'required').map(String)) {
      const isSet = value[name] !== undefined && (value[name] !== null || fields[name]?.nullable);
      if (!isSet && fields[name]?.default === undefined) report('invalid', 'is required', name);
    }
  };

  walk(object, root);
  return violations;
}

/** What the value should be, if it is not. */
function unmetDemand(value: unknown, schema: Schema): string | undefined {
  const actual = typeOf(value);
  const types = typesOf(schema);
  if (types && !types.includes(actual) && !(actual === 'integer' && types.includes('number'))) {
    return `of type ${types.join(' or ')}, not ${actual}`;
  }
  if (Array.isArray(schema.enum) && !schema.enum.some((allowed) => isDeepStrictEqual(allowed, value))) {
    return `one of ${schema.enum.map((allowed) => JSON.stringify(allowed)).join(', ')}`;
  }
  if (typeof value === 'number') {
    if (value < (schema.minimum ?? -Infinity)) return `at least ${schema.minimum}`;
    if (value > (schema.maximum ?? Infinity)) return `at most ${schema.maximum}`;
  }
  if (Array.isArray(value)) return unmetLength(value.length, 'items', schema.minItems, schema.maxItems);
  if (typeof value !== 'string' || actual !== 'string') return undefined;
  if (typeof schema.pattern === 'string' && !matchesPattern(value, schema.pattern)) return `like ${schema.pattern}`;
  if (schema.minLength !== undefined || schema.maxLength !== undefined) {
    const wanted = unmetLength([...value].length, 'characters', schema.minLength, schema.maxLength);
    if (wanted) return wanted;
  }
  if (schema.format === 'quantity' && parseQuantity(value.trim()) === undefined) {
    return 'a quantity, such as 500m or 2Gi';
  }
  return schema.format === 'byte' && !isBase64(value.replace(/[\r\n]/g, '')) ? 'base64' : undefined;
}

function unmetLength(length: number, unit: string, least = 0, most = Infinity): string | undefined {
  if (length < least) return `at least ${least} ${unit} long`;
  return length > most ? `at most ${most} ${unit} long` : undefined;
}

const isBase64 = (text: string): boolean => text.length % 4 === 0 && BASE64.test(text);

function typeOf(value: unknown): string {
  if (value === null) return 'null';
  if (isLongInteger(value)) return 'integer';
  return Array.isArray(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;
}

function typesOf(schema: Schema): string[] | undefined {
  if (schema['x-kubernetes-int-or-string'] || schema.format === 'int-or-string') return ['integer', 'string'];
  if (schema.format === 'quantity') return ['number', 'string'];
  return schema.type ? [schema.type] : undefined;
}
