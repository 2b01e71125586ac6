// The rows of the access table that the network and the mesh decide.
import { CALLERS, install, installFormerVersion } from '../access/installation';
import { CALLER_NAMES, expected, TABLE } from '../access/table';
import { Traffic } from '../access/traffic';
import { DEFAULT_RELEASE, RELEASES } from '../support/mirror';

function answers(traffic: Traffic) {
  return Object.fromEntries(
    Object.entries(TABLE).flatMap(([name, { route }]) =>
      route ? [[name, CALLER_NAMES.filter((caller) => traffic.reaches(CALLERS[caller], route))]] : [],
    ),
  );
}

describe.each(RELEASES)('%s', (release) => {
  let objects: ReturnType<typeof install>;
  beforeAll(() => {
    objects = install(release);
  });

  test('the table holds', () => {
    expect(answers(new Traffic(objects))).toEqual(expected('route'));
  });

  test('where NetworkPolicies are ignored, only the marked rows open', () => {
    expect(answers(new Traffic(objects, { networkPolicies: false }))).toEqual(expected('route', 'unenforced'));
  });

  test("a token of an unknown issuer is refused even from the model's own profile", () => {
    const { route } = TABLE['call a model from a pod, directly']!;
    const token = { iss: 'https://kubernetes.default.svc', sub: CALLERS.ownNotebook.user };
    expect(new Traffic(objects).follow(CALLERS.ownNotebook, route!, { token })).toEqual({
      refusal: 'predictor: no RequestAuthentication accepts the token',
    });
  });
});

test('selfService lets every login create a profile, and opens nothing else', () => {
  const objects = install(DEFAULT_RELEASE, { selfService: { quota: { cpu: 2 } } });
  const table = expected('route');
  expect(answers(new Traffic(objects))).toEqual({
    ...table,
    'create a profile through the dashboard': table['open the dashboard'],
  });
});

test('version 0.2.0 fails in just the rows that are marked so', () => {
  const found = answers(new Traffic(installFormerVersion()));
  expect(found).toEqual(expected('route', 'formerly'));
  expect(found).not.toEqual(expected('route'));
});
