apiVersion: apps/v1
kind: Deployment
metadata:
  name: hookwell-admin
spec:
  replicas: 1
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels:
      app.kubernetes.io/name: hookwell
      app.kubernetes.io/component: admin
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hookwell
        app.kubernetes.io/component: admin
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
        - name: admin
          image: hookwell-app
          args: [admin, "--host=::", --port=3001, --ops-port=9090]
          env:
            - { name: DATABASE_URL_FILE, value: /run/secrets/servers/database-url }
            - { name: REDIS_URL_FILE, value: /run/secrets/servers/redis-url }
            - { name: HOOKWELL_ADMIN_TOKEN_FILE, value: /run/secrets/hookwell/token }
          ports:
            - { name: http, containerPort: 3001 }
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
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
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
          secret: { secretName: hookwell-admin, defaultMode: 0440 }
---
apiVersion: v1
kind: Service
metadata:
  name: hookwell-admin
spec:
  selector:
    app.kubernetes.io/name: hookwell
    app.kubernetes.io/component: admin
  ports:
    - { name: http, port: 3001, targetPort: http }
