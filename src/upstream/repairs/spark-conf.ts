import { toPatchRelease } from './patch-releases';
import type { Repair } from './repair';

export const sparkConf: Repair = {
  id: 'spark-conf',
  components: ['spark'],
  reason: "An editor's Spark job can start pods in other namespaces",
  source: 'kubeflow/spark-operator faa362a2',
  edits: () => [toPatchRelease(/\/spark-operator\/controller$/, '2.5.2')],
};
