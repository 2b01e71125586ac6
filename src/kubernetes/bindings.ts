// Loading these takes a good part of a synthesis, and the default settings need none of them.

export const bindings = {
  kubernetes: (): typeof import('cdk8s-plus-28').k8s => require('cdk8s-plus-28').k8s,
  certificate: (): typeof import('../../imports/certificate-cert-manager.io') =>
    require('../../imports/certificate-cert-manager.io'),
  podDefault: (): typeof import('../../imports/poddefault-kubeflow.org') =>
    require('../../imports/poddefault-kubeflow.org'),
  authorizationPolicy: (): typeof import('../../imports/authorizationpolicy-security.istio.io') =>
    require('../../imports/authorizationpolicy-security.istio.io'),
  requestAuthentication: (): typeof import('../../imports/requestauthentication-security.istio.io') =>
    require('../../imports/requestauthentication-security.istio.io'),
};
