import type { Rule } from './shared/rule';
import { beforeCrd } from './before-crd';
import { beforeDependency } from './before-dependency';
import { beforeMesh } from './before-mesh';
import { beforeNamespace } from './before-namespace';
import { beforeWebhook } from './before-webhook';
import { claimBeforeConsumer } from './claim-before-consumer';
import { controllerOwnedField } from './controller-owned-field';
import { duplicateObject } from './duplicate-object';
import { emptyField } from './empty-field';
import { forbiddenByProject } from './forbidden-by-project';
import { invalidName } from './invalid-name';
import { invalidSpec } from './invalid-spec';
import { invalidValue } from './invalid-value';
import { invalidWaiver } from './invalid-waiver';
import { invalidWave } from './invalid-wave';
import { knownFlaw } from './known-flaw';
import { missingCrd } from './missing-crd';
import { missingKey } from './missing-key';
import { missingReference } from './missing-reference';
import { placeholderCaBundle } from './placeholder-ca-bundle';
import { podSecurity } from './pod-security';
import { publicCredential } from './public-credential';
import { refusedByCluster } from './refused-by-cluster';
import { secretInGit } from './secret-in-git';
import { selectorMismatch } from './selector-mismatch';
import { sourceTooLarge } from './source-too-large';
import { tooLarge } from './too-large';
import { unknownField } from './unknown-field';
import { unknownKind } from './unknown-kind';
import { unprotectedData } from './unprotected-data';
import { unservedVersion } from './unserved-version';

/** In the order of the report. Users write the ids in waivers, so one never changes. */
export const RULES = {
  'too-large': tooLarge,
  'unknown-field': unknownField,
  'invalid-value': invalidValue,
  'invalid-name': invalidName,
  'invalid-spec': invalidSpec,
  'pod-security': podSecurity,
  'selector-mismatch': selectorMismatch,
  'unknown-kind': unknownKind,
  'unserved-version': unservedVersion,
  'placeholder-ca-bundle': placeholderCaBundle,
  'duplicate-object': duplicateObject,
  'source-too-large': sourceTooLarge,
  'forbidden-by-project': forbiddenByProject,
  'invalid-wave': invalidWave,
  'refused-by-cluster': refusedByCluster,
  'before-namespace': beforeNamespace,
  'before-crd': beforeCrd,
  'before-dependency': beforeDependency,
  'before-webhook': beforeWebhook,
  'before-mesh': beforeMesh,
  'claim-before-consumer': claimBeforeConsumer,
  'missing-crd': missingCrd,
  'missing-reference': missingReference,
  'missing-key': missingKey,
  'empty-field': emptyField,
  'controller-owned-field': controllerOwnedField,
  'public-credential': publicCredential,
  'secret-in-git': secretInGit,
  'unprotected-data': unprotectedData,
  'known-flaw': knownFlaw,
  'invalid-waiver': invalidWaiver,
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;

export const RULE_IDS = Object.keys(RULES) as RuleId[];
