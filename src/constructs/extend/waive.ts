import { ApiObject } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { z } from 'zod';
import { WAIVER_PREFIX } from '../../kubernetes/facts';
import { RULE_IDS, type RuleId } from '../../rules';
import { requireConstructs } from '../require-construct';
import { UpstreamObject } from '../upstream-object';
import { UserError } from '../../util/errors';
import { validate } from '../../util/validate';

const waiverSchema = z.strictObject({
  rule: z.enum(RULE_IDS),
  reason: z.string().trim().min(1, 'say why the rule does not apply'),
});

/** An Application of a platform. */
interface Waivable {
  addWaiver(name: string, reason: string): void;
}

/** Turns a rule off for an object, or for all objects that a construct holds so far. The reason becomes an annotation. */
export function waive(construct: IConstruct, rule: RuleId, reason: string): void {
  requireConstructs('waive', [construct]);
  const { path } = construct.node;
  validate(waiverSchema, { rule, reason }, `The waiver for ${path} is not valid`);
  const inside = construct.node.findAll();
  const added = inside.filter(ApiObject.isApiObject);
  const upstream = inside.filter((each) => each instanceof UpstreamObject).filter(({ removed }) => !removed);
  const applications = inside.filter((each): each is IConstruct & Waivable => 'addWaiver' in each);
  if (added.length + upstream.length + applications.length === 0) {
    throw new UserError(`${path} holds no object to waive ${rule} for. Call waive() after adding its objects.`);
  }
  for (const application of applications) application.addWaiver(WAIVER_PREFIX + rule, reason);
  for (const object of added) object.metadata.addAnnotation(WAIVER_PREFIX + rule, reason);
  for (const object of upstream) object.annotate({ [WAIVER_PREFIX + rule]: reason }, { origin: 'waiver' });
}
