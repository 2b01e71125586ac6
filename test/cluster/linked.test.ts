import { describeDelivery } from './support/delivery';

describeDelivery('linked', '3.3.2');
