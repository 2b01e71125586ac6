apiVersion: v1
kind: Service
metadata:
  name: minio-service
  namespace: kubeflow
  annotations:
    argocd.argoproj.io/sync-wave: '4'
spec:
  ports:
  - name: http
    port: 9000
    protocol: TCP
    targetPort: 8333
  selector:
    app: seaweedfs
    application-crd-id: kubeflow-pipelines
