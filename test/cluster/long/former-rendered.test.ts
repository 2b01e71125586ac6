import { MINUTES } from '../support/site';
import { testTakeover } from '../support/takeover';

jest.setTimeout(15 * MINUTES);

testTakeover('rendered');
