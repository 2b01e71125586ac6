import { createKubeflow } from '../../support/synth';

const MIRROR = 'https://git.test/mirrors/component.git';

test.each([
  ['pipeline', 'Did you mean pipelines?'],
  ['katib', 'use "cdk8s-kubeflow catalog --source"'],
])('a mirror for %s, which nothing would read, is refused', (name, advice) => {
  expect(() => createKubeflow({ componentUpstreams: { [name]: MIRROR } })).toThrow(advice);
});

test("a mirror for another release's repository is accepted", () => {
  expect(() => createKubeflow({ release: '26.03', componentUpstreams: { pipelines: MIRROR } })).not.toThrow();
});
