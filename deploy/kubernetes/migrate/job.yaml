apiVersion: batch/v1
kind: Job
metadata:
  name: hookwell-migrate
  # So that `kubectl apply -l` can apply the job alone, before the rest.
  labels:
    app.kubernetes.io/name: hookwell
    app.kubernetes.io/component: migrate
spec:
  backoffLimit: 4
  # A job cannot be changed, so it clears the way for the next release's.
  ttlSecondsAfterFinished: 120
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hookwell
        app.kubernetes.io/component: migrate
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: migrate
          image: hookwell-app
          args: [migrate]
          env:
            - { name: DATABASE_URL_FILE, value: /run/secrets/servers/database-url }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            - { name: servers, mountPath: /run/secrets/servers, readOnly: true }
      volumes:
        - name: tmp
          emptyDir: {}
        - name: servers
          secret: { secretName: hookwell-servers, defaultMode: 0440 }
