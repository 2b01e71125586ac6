import { UserError } from '../../util/errors';

/** The most bytes in one file, folder or stream. All of Kubeflow takes 12 MB. */
export const BYTE_LIMIT = 50_000_000;
// Memory goes by these two more than by bytes.
export const VALUE_LIMIT = 2_000_000;
export const OBJECT_LIMIT = 50_000;
/** The parser joins a text from pieces, and each takes far more memory than its characters. */
export const PIECE_LIMIT = 2_000_000;
export const DEPTH_LIMIT = 100;
export const FINDING_LIMIT = 100_000;

const LIMITS = {
  bytes: BYTE_LIMIT,
  characters: BYTE_LIMIT,
  'keys and values': VALUE_LIMIT,
  objects: OBJECT_LIMIT,
  'lines and escapes': PIECE_LIMIT,
  findings: FINDING_LIMIT,
};

/** What one input may still take. */
export class Budget {
  private readonly left = { ...LIMITS };

  constructor(readonly origin: string) {}

  spend(unit: keyof typeof LIMITS, amount: number): void {
    if ((this.left[unit] -= amount) >= 0) return;
    const limit = `${LIMITS[unit].toLocaleString('en')} ${unit}`;
    const aliases = unit === 'characters' || unit === 'keys and values' ? ', counting what aliases repeat' : '';
    throw new UserError(`${this.origin} holds more than the limit of ${limit}${aliases}. Give it in parts.`);
  }
}
