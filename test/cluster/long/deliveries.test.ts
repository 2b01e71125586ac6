// The pairs that install.test.ts and linked.test.ts leave out.
import { describeDelivery } from '../support/delivery';

describeDelivery('rendered', '3.3.2');
describeDelivery('linked', '3.4.3');
