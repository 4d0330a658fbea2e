apiVersion: apps/v1
kind: Deployment
metadata:
  name: hookwell-worker
spec:
  # No replicas: KEDA or `kubectl scale` sets them, and applying this again leaves them alone.
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels:
      app.kubernetes.io/name: hookwell
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hookwell
        app.kubernetes.io/component: worker
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      # Longer than shutdownMs.
      terminationGracePeriodSeconds: 35
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          image: hookwell-app
          args: [worker, "--host=::", --ops-port=9090]
          env:
            - { name: DATABASE_URL_FILE, value: /run/secrets/servers/database-url }
            - { name: REDIS_URL_FILE, value: /run/secrets/servers/redis-url }
          ports:
            - { name: ops, containerPort: 9090 }
          startupProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 2
            failureThreshold: 30
          livenessProbe:
            httpGet: { path: /healthz, port: ops }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: ops }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            - { name: servers, mountPath: /run/secrets/servers, readOnly: true }
            - { name: own, mountPath: /run/secrets/hookwell, readOnly: true }
      volumes:
        - name: tmp
          emptyDir: {}
        - name: servers
          secret: { secretName: hookwell-servers, defaultMode: 0440 }
        - name: own
          secret: { secretName: hookwell-worker, defaultMode: 0440, optional: true }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hookwell-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: hookwell
      app.kubernetes.io/component: worker
