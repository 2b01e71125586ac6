import assert from 'node:assert/strict';
import { test } from 'node:test';
import { kubeflow } from '../src/main';

// This throws if the settings do not fit together, or the objects cannot be ordered.
const { plan } = kubeflow.synthesize();

const objectsOf = (kind: string): typeof plan.objects => plan.objects.filter(({ key }) => key.startsWith(`${kind}/`));

test('the CRDs are installed first', () => {
  const holders = objectsOf('CustomResourceDefinition.apiextensions.k8s.io').map(({ application }) => application);
  assert.deepEqual([...new Set(holders)], [plan.applications[0]?.name]);
});

// Removing a Profile from the cluster can delete its namespace and volumes. Name here those that must stay.
test('there is a Profile to work in', () => {
  assert.notEqual(objectsOf('Profile.kubeflow.org').length, 0);
});
