apiVersion: v1
kind: ConfigMap
metadata:
  name: ml-pipeline-ui-guard
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '3'
data:
  guard.cjs: |
    'use strict';
    // Keeps each caller of the Pipelines UI to the profiles that the caller may view.
    const { Server } = require('node:http');

    const { env } = process;
    const API = (env.ML_PIPELINE_SERVICE_SCHEME || 'http') + '://' + env.ML_PIPELINE_SERVICE_HOST + ':' + env.ML_PIPELINE_SERVICE_PORT;
    const USER_HEADER = (env.KUBEFLOW_USERID_HEADER || 'kubeflow-userid').toLowerCase();
    const DOMAIN = (env.CLUSTER_DOMAIN || 'svc.cluster.local').replace(/^\.?/, '.');
    const LABEL = /^[a-z\d][a-z\d-]{0,62}$/;

    function demand(condition, status, message) {
      if (!condition) throw Object.assign(new Error(message), { status });
    }

    const queryOf = (fields) => '?' + new URLSearchParams(Object.entries(fields).filter(([, value]) => value));

    // The key says whose an artifact is. The caller's own word, and any store or Secret that the caller names, are dropped.
    function artifact(rest, query) {
      const [source, bucket, ...folders] =
        rest === 'get'
          ? ['source', 'bucket', 'key'].map((name) => query.get(name) ?? '')
          : rest.split('/').map(decodeURIComponent);
      const key = folders.join('/');
      const steps = key.split('/');
      const [root, namespace = ''] = steps;
      const inGcs = source === 'gcs' && bucket === env.GCS_BUCKET;
      demand(
        (inGcs || ['minio', 's3'].includes(source)) && ['private-artifacts', 'private'].includes(root) && steps.length > 2,
        403,
        'Only artifacts in the object store, under private-artifacts/PROFILE/ or private/PROFILE/, are shown.',
      );
      demand(LABEL.test(bucket) && !/(^|[/\\])\.\.?([/\\]|$)/.test(key), 400, 'The bucket or key is not valid.');
      // The server makes a regular expression of such a key, which could keep it busy for everyone.
      demand(!inGcs || !key.includes('*'), 400, 'A key cannot have a wildcard.');
      // From Cloud Storage, only a preview is passed on byte for byte. Otherwise the server reads the object as text.
      const peek = /^[1-9]\d*$/.exec(query.get('peek'))?.[0] ?? (inGcs && Number.MAX_SAFE_INTEGER);
      const address =
        rest === 'get'
          ? 'get' + queryOf({ source, bucket, key, namespace, peek })
          : [source, bucket, ...steps].map(encodeURIComponent).join('/') + queryOf({ namespace, peek });
      return { namespace, address };
    }

    // The name and the day become parts of an archived log's key.
    function pod(rest, query) {
      demand(/^pod(\/logs|\/events)?$/.test(rest), 404, 'There is no such page.');
      const [podname, namespace, createdat] = ['podname', 'podnamespace', 'createdat'].map((name) => query.get(name) ?? '');
      demand(/^[a-z\d][a-z\d.-]*$/.test(podname) && /^[\d-]*$/.test(createdat), 400, 'The pod or day is not valid.');
      return { namespace, address: rest + queryOf({ podname, podnamespace: namespace, createdat }) };
    }

    // Before 2.17 the server forwards to whatever follows /_proxy/ in the path or the Referer. TensorBoard needs that.
    function tensorBoard(target) {
      const [, namespace, domain] = /^viewer-[a-f\d]+-service\.([^.]+)([^/]+):80\//.exec(target) ?? [];
      demand(domain === DOMAIN, 403, "Only requests to a profile's TensorBoard are forwarded.");
      return namespace;
    }

    async function authorize(namespace, user) {
      demand(LABEL.test(namespace), 400, 'The namespace is missing or not valid.');
      demand(user, 401, 'The request names no user.');
      const address = API + '/apis/v1beta1/auth' + queryOf({ namespace, resources: 'VIEWERS', verb: 'GET' });
      const answer = await fetch(address, { headers: { [USER_HEADER]: user }, signal: AbortSignal.timeout(30000) });
      await answer.arrayBuffer();
      demand(answer.status < 500, 503, 'The Pipelines API server could not check your access.');
      demand(answer.ok, 403, 'You have no access to the profile ' + namespace + '.');
    }

    async function check(request) {
      // Express reads any other form with a second parser, which turns it into a different path.
      const [, path, search] = /^(\/[^?#\\\s]*)(\?[^#\s]*)?$/.exec(request.url) ?? [];
      demand(path, 400, 'The address is not valid.');
      const targets = [path, request.headers.referer ?? ''].flatMap((text) => text.split(/\/_proxy\//i).slice(1));
      const namespaces = new Set(targets.map(tensorBoard));
      const [, base, route, rest] = /^((?:\/pipeline)?\/(artifacts|k8s)\/)(.*)$/i.exec(path) ?? [];
      if (route) {
        const read = route.toLowerCase() === 'k8s' ? pod : artifact;
        const { namespace, address } = read(rest, new URLSearchParams(search));
        namespaces.add(namespace);
        request.url = base.toLowerCase() + address;
      }
      for (const namespace of namespaces) await authorize(namespace, request.headers[USER_HEADER]);
    }

    const { emit } = Server.prototype;
    Server.prototype.emit = function (event, ...values) {
      if (event !== 'request') return emit.call(this, event, ...values);
      const [request, response] = values;
      check(request).then(
        () => emit.call(this, event, request, response),
        (error) => {
          const status = error.status ?? (error instanceof URIError ? 400 : 503);
          response.writeHead(status, { 'Content-Type': 'text/plain' }).end(error.message);
        },
      );
      return true;
    };
