apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: hookwell-worker
spec:
  scaleTargetRef:
    name: hookwell-worker
  # Never 0: workers also dispatch, recover and prune.
  minReplicaCount: 2
  # Each worker opens up to poolSize + 5 connections to Postgres.
  maxReplicaCount: 8
  triggers:
    - type: prometheus
      metadata:
        serverAddress: http://prometheus.monitoring.svc:9090
        # Every worker and admin reports the same backlog, hence max. More workers cannot help a paused handler.
        query: >-
          (sum(max by (handler) (hookwell_backlog_runs) unless on (handler) hookwell_handler_paused == 1) or vector(0))
          + (sum(max by (source) (hookwell_undispatched_events)) or vector(0))
        # Waiting work per worker.
        threshold: "500"
