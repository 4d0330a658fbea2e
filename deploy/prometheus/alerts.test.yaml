rule_files: [alerts.yaml]

tests:
  - name: a waiting run alerts, unless its handler is paused
    interval: 1m
    input_series:
      - { series: 'hookwell_backlog_oldest_seconds{handler="charge"}', values: 0+60x20 }
      - { series: 'hookwell_handler_paused{handler="charge"}', values: 0x20 }
      - { series: 'hookwell_backlog_oldest_seconds{handler="paused"}', values: 0+60x20 }
      - { series: 'hookwell_handler_paused{handler="paused"}', values: 1x20 }
    alert_rule_test:
      - { alertname: HookwellRunWaiting, eval_time: 8m }
      - alertname: HookwellRunWaiting
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: critical, handler: charge }
            exp_annotations:
              summary: "A run of charge has waited over 5 minutes. Check its workers, concurrency and rate limit."

  - name: events that no worker dispatches alert
    interval: 1m
    input_series:
      - { series: 'hookwell_undispatched_oldest_seconds{source="kyc"}', values: 0+60x20 }
      - { series: 'hookwell_undispatched_oldest_seconds{source="mail"}', values: 1x20 }
    alert_rule_test:
      - { alertname: HookwellEventWaiting, eval_time: 5m }
      - alertname: HookwellEventWaiting
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, source: kyc }
            exp_annotations:
              summary: "Events of kyc are stored but not dispatched. Check that a worker with this source is running."

  - name: dead runs are counted once, however many processes report them
    interval: 1m
    input_series:
      - { series: 'hookwell_dead_runs{handler="charge",instance="a"}', values: 0 0 2x10 }
      - { series: 'hookwell_dead_runs{handler="charge",instance="b"}', values: 0 0 2x10 }
    alert_rule_test:
      - { alertname: HookwellDeadRuns, eval_time: 1m }
      - alertname: HookwellDeadRuns
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: warning, handler: charge }
            exp_annotations:
              summary: "charge has 2 dead runs. Mend the cause, then replay them."

  - name: a share of rejections alerts, but not a few among many nor a stray one
    interval: 1m
    input_series:
      - { series: 'hookwell_deliveries_total{source="kyc",outcome="accepted"}', values: 0+10x30 }
      - { series: 'hookwell_deliveries_total{source="kyc",outcome="rejected"}', values: 0x10 5+5x20 }
      - { series: 'hookwell_deliveries_total{source="mail",outcome="accepted"}', values: 0+100x30 }
      - { series: 'hookwell_deliveries_total{source="mail",outcome="rejected"}', values: 0+1x30 }
      - { series: 'hookwell_deliveries_total{source="news",outcome="rejected"}', values: 0x15 1x15 }
    alert_rule_test:
      - { alertname: HookwellRejections, eval_time: 10m }
      - alertname: HookwellRejections
        eval_time: 25m
        exp_alerts:
          - exp_labels: { severity: warning, source: kyc }
            exp_annotations:
              summary: "Over 10% of deliveries to kyc are rejected. Check whether its secret has changed."

  - name: lasting 503s alert, but not a brief one
    interval: 1m
    input_series:
      - { series: 'hookwell_deliveries_total{source="kyc",outcome="unavailable"}', values: 0+5x10 }
      - { series: 'hookwell_deliveries_total{source="mail",outcome="unavailable"}', values: 0 0 0 1x10 }
    alert_rule_test:
      - { alertname: HookwellUnavailable, eval_time: 2m }
      - alertname: HookwellUnavailable
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical, source: kyc }
            exp_annotations:
              summary: "Ingest is answering 503 to kyc. Check Postgres."

  - name: a source is silent only if no replica has heard from it
    interval: 1m
    input_series:
      - { series: 'hookwell_last_delivery_timestamp_seconds{source="kyc",instance="a"}', values: 0x400 }
      - { series: 'hookwell_last_delivery_timestamp_seconds{source="mail",instance="a"}', values: 0x400 }
      - { series: 'hookwell_last_delivery_timestamp_seconds{source="mail",instance="b"}', values: 0+60x400 }
    alert_rule_test:
      - { alertname: HookwellSourceSilent, eval_time: 5h }
      - alertname: HookwellSourceSilent
        eval_time: 6h10m
        exp_alerts:
          - exp_labels: { severity: warning, source: kyc }
            exp_annotations:
              summary: "kyc has sent nothing for 6 hours. Check that the vendor has not disabled the endpoint."

  - name: a catch-up that keeps failing alerts, but not one that recovers
    interval: 1m
    input_series:
      - { series: 'hookwell_catch_up_failures{source="billing",instance="a"}', values: 0 1 2 3x10 }
      - { series: 'hookwell_catch_up_failures{source="billing",instance="b"}', values: 0 1 2 3x10 }
      - { series: 'hookwell_catch_up_failures{source="repo",instance="a"}', values: 0 1 2 0x10 }
    alert_rule_test:
      - { alertname: HookwellCatchUpFailing, eval_time: 2m }
      - alertname: HookwellCatchUpFailing
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, source: billing }
            exp_annotations:
              summary: "The catch-up of billing has failed 3 times in a row. `hookwell doctor` says why."

  - name: the loss of every ingest alerts
    interval: 1m
    input_series:
      - { series: 'hookwell_deliveries_total{source="kyc",outcome="accepted"}', values: 0x5 stale }
    alert_rule_test:
      - { alertname: HookwellIngestAbsent, eval_time: 5m }
      - alertname: HookwellIngestAbsent
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "No ingest process is being scraped. Check that one is running with --ops-port."

  - name: Postgres being down alerts even though no delivery reaches ingest, and a short failover does not
    interval: 1m
    input_series:
      - { series: 'hookwell_ready{instance="a"}', values: 1 0 1 1 0x10 }
      - { series: 'hookwell_ready{instance="b"}', values: 1 0 1 1 0x10 }
    alert_rule_test:
      - { alertname: HookwellNotReady, eval_time: 3m }
      - alertname: HookwellNotReady
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "2 processes cannot do their job. Their /readyz and `hookwell doctor` say why."
