apiVersion: apps/v1
kind: Deployment
metadata:
  name: hookwell-ingest
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels:
      app.kubernetes.io/name: hookwell
      app.kubernetes.io/component: ingest
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hookwell
        app.kubernetes.io/component: ingest
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      # Longer than shutdownMs and the pause before it.
      terminationGracePeriodSeconds: 35
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: hookwell
              app.kubernetes.io/component: ingest
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: ingest
          image: hookwell-app
          args: [ingest, "--host=::", --port=3000, --ops-port=9090]
          env:
            - { name: DATABASE_URL_FILE, value: /run/secrets/servers/database-url }
            - { name: REDIS_URL_FILE, value: /run/secrets/servers/redis-url }
          ports:
            - { name: http, containerPort: 3000 }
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
          lifecycle:
            # Load balancers go on sending for a moment after a pod is told to stop.
            preStop:
              exec: { command: [sleep, "5"] }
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
          secret: { secretName: hookwell-ingest, defaultMode: 0440 }
---
apiVersion: v1
kind: Service
metadata:
  name: hookwell-ingest
spec:
  selector:
    app.kubernetes.io/name: hookwell
    app.kubernetes.io/component: ingest
  ports:
    - { name: http, port: 3000, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hookwell-ingest
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: hookwell
      app.kubernetes.io/component: ingest
