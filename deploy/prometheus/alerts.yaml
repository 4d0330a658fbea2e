# Every worker and admin reports the same backlog figures, so those are taken with max and never summed.
groups:
  - name: hookwell
    rules:
      - alert: HookwellRunWaiting
        expr: max by (handler) (hookwell_backlog_oldest_seconds) > 300 unless on (handler) hookwell_handler_paused == 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "A run of {{ $labels.handler }} has waited over 5 minutes. Check its workers, concurrency and rate limit."

      - alert: HookwellEventWaiting
        expr: max by (source) (hookwell_undispatched_oldest_seconds) > 60
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Events of {{ $labels.source }} are stored but not dispatched. Check that a worker with this source is running."

      - alert: HookwellDeadRuns
        expr: max by (handler) (hookwell_dead_runs) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.handler }} has {{ $value }} dead runs. Mend the cause, then replay them."

      - alert: HookwellRejections
        expr: >-
          sum by (source) (increase(hookwell_deliveries_total{outcome="rejected"}[15m])) >= 3
          and sum by (source) (rate(hookwell_deliveries_total{outcome="rejected"}[15m]))
          / sum by (source) (rate(hookwell_deliveries_total[15m])) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Over 10% of deliveries to {{ $labels.source }} are rejected. Check whether its secret has changed."

      - alert: HookwellUnavailable
        expr: sum by (source) (rate(hookwell_deliveries_total{outcome="unavailable"}[2m])) > 0
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: "Ingest is answering 503 to {{ $labels.source }}. Check Postgres."

      # Kubernetes sends no traffic to a pod that is not ready, so that pod counts no 503 for the rule above.
      - alert: HookwellNotReady
        expr: count(hookwell_ready == 0)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value }} processes cannot do their job. Their /readyz and `hookwell doctor` say why."

      - alert: HookwellSourceSilent
        expr: time() - max by (source) (hookwell_last_delivery_timestamp_seconds) > 6 * 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.source }} has sent nothing for 6 hours. Check that the vendor has not disabled the endpoint."

      - alert: HookwellCatchUpFailing
        expr: max by (source) (hookwell_catch_up_failures) >= 3
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "The catch-up of {{ $labels.source }} has failed {{ $value }} times in a row. `hookwell doctor` says why."

      - alert: HookwellIngestAbsent
        expr: absent(hookwell_deliveries_total)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No ingest process is being scraped. Check that one is running with --ops-port."
