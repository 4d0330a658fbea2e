# A rule over hookwell_findings repeats a verdict of `hookwell doctor`, so it follows the thresholds in your config.
# Every worker and admin reports the same findings, so they are taken with max and never summed.
# These rules and the Grafana dashboard assume one installation. If Prometheus scrapes several, add a label to each query.
groups:
  - name: hookwell
    rules:
      - alert: HookwellHandlerFailing
        expr: max by (handler) (label_replace(hookwell_findings{code="handler_failing"}, "handler", "$1", "about", "(.*)"))
        labels: { severity: critical }
        annotations:
          summary: "Most attempts of {{ $labels.handler }} fail. `hookwell handlers show {{ $labels.handler }}` groups its errors."

      - alert: HookwellProcessMissing
        expr: max by (code) (hookwell_findings{code=~"no_ingest|no_worker"})
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "The checks have found {{ $labels.code }}. Start that process."

      - alert: HookwellRunWaiting
        expr: >-
          max by (handler) (label_replace(
          hookwell_findings{code=~"handler_backlog|handler_unserved"} > 0 or hookwell_findings{code="database_unusable"},
          "handler", "$1", "about", "(.*)"))
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Runs of {{ $labels.handler }} are kept waiting. `hookwell doctor` says why."

      - alert: HookwellEventWaiting
        expr: >-
          max by (source) (label_replace(
          hookwell_findings{code=~"dispatch_backlog|dispatch_failing|reindex_stopped"}, "source", "$1", "about", "(.*)"))
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Events of {{ $labels.source }} are stored but not dispatched. `hookwell doctor` says why."

      - alert: HookwellDeadRuns
        expr: max by (handler) (hookwell_dead_runs) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.handler }} has {{ $value }} dead runs. Fix the cause, then replay them."

      # Anyone can cause a rejection. Hookwell's own alert also waits for five.
      - alert: HookwellRejections
        expr: >-
          max by (source) (label_replace(
          hookwell_findings{code=~"rejections|only_rejections"}, "source", "$1", "about", "(.*)")) >= 5
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.source }} has refused {{ $value }} deliveries. Check whether its secret has changed."

      - alert: HookwellSourceSilent
        expr: >-
          max by (source) (label_replace(
          hookwell_findings{code=~"source_silent|source_quiet"}, "source", "$1", "about", "(.*)"))
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.source }} has been silent for too long. Check that the vendor has not disabled the endpoint."

      - alert: HookwellCatchUpFailing
        expr: max by (source) (label_replace(hookwell_findings{code="catch_up_failing"}, "source", "$1", "about", "(.*)"))
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: "The catch-up of {{ $labels.source }} is failing or overdue. `hookwell doctor` says why."

      - alert: HookwellOtherTrouble
        expr: >-
          max by (code, about) (hookwell_findings{
          code=~"runs_stranded|encryption_key_missing|notices_waiting|refresh_failing|tenant_unknown|entity_failing"})
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The checks have found {{ $labels.code }}. `hookwell doctor` says what to do."

      # Without this, every rule above would fall silent exactly when nothing can be checked.
      - alert: HookwellChecksAbsent
        expr: absent(hookwell_findings) or max(hookwell_findings{code="not_checked"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "The checks cannot run. Check that a worker or admin runs with --ops-port, and that Postgres answers."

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

      - alert: HookwellIngestAbsent
        expr: absent(hookwell_deliveries_total)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No ingest process is being scraped. Check that one is running with --ops-port."
