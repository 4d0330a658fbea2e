rule_files: [alerts.yaml]

tests:
  - name: a failing handler alerts once, and ends with its finding
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="handler_failing",about="charge",instance="a"}', values: _x3 50x5 stale }
      - { series: 'hookwell_findings{code="handler_failing",about="charge",instance="b"}', values: _x3 0x5 stale }
      - { series: 'hookwell_findings{code="handler_retrying",about="mail"}', values: 1x20 }
    alert_rule_test:
      - { alertname: HookwellHandlerFailing, eval_time: 1m }
      - { alertname: HookwellHandlerFailing, eval_time: 12m }
      - alertname: HookwellHandlerFailing
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, handler: charge }
            exp_annotations:
              summary: "Most attempts of charge fail. `hookwell handlers show charge` groups its errors."

  - name: a waiting run alerts, and so does an unusable database with none
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="handler_backlog",about="charge"}', values: 7x20 }
      - { series: 'hookwell_findings{code="handler_unserved",about="idle"}', values: 0x20 }
      - { series: 'hookwell_findings{code="database_unusable",about="mail"}', values: 0x20 }
    alert_rule_test:
      - { alertname: HookwellRunWaiting, eval_time: 3m }
      - alertname: HookwellRunWaiting
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, handler: charge }
            exp_annotations:
              summary: "Runs of charge are kept waiting. `hookwell doctor` says why."
          - exp_labels: { severity: critical, handler: mail }
            exp_annotations:
              summary: "Runs of mail are kept waiting. `hookwell doctor` says why."

  - name: the loss of every worker alerts, but not a restart
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="no_worker"}', values: 1x10 }
    alert_rule_test:
      - { alertname: HookwellProcessMissing, eval_time: 0m }
      - alertname: HookwellProcessMissing
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: critical, code: no_worker }
            exp_annotations:
              summary: "The checks have found no_worker. Start that process."

  - name: events that no worker dispatches alert
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="dispatch_backlog",about="kyc"}', values: 4x20 }
      - { series: 'hookwell_findings{code="dispatch_backlog",about="mail"}', values: 4 4 stale }
    alert_rule_test:
      - { alertname: HookwellEventWaiting, eval_time: 3m }
      - alertname: HookwellEventWaiting
        eval_time: 8m
        exp_alerts:
          - exp_labels: { severity: critical, source: kyc }
            exp_annotations:
              summary: "Events of kyc are stored but not dispatched. `hookwell doctor` says why."

  - name: repeated rejections alert, but not a stray one
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="only_rejections",about="kyc"}', values: 1+1x10 }
      - { series: 'hookwell_findings{code="rejections",about="mail"}', values: 1x10 }
    alert_rule_test:
      - { alertname: HookwellRejections, eval_time: 3m }
      - alertname: HookwellRejections
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, source: kyc }
            exp_annotations:
              summary: "kyc has refused 7 deliveries. Check whether its secret has changed."

  - name: a silent source alerts
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="source_quiet",about="kyc"}', values: 1x10 }
    alert_rule_test:
      - { alertname: HookwellSourceSilent, eval_time: 3m }
      - alertname: HookwellSourceSilent
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, source: kyc }
            exp_annotations:
              summary: "kyc has been silent for too long. Check that the vendor has not disabled the endpoint."

  - name: a catch-up that keeps failing alerts, but not one that is only retrying
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="catch_up_failing",about="billing"}', values: 1x10 }
      - { series: 'hookwell_findings{code="catch_up_retrying",about="repo"}', values: 1x10 }
    alert_rule_test:
      - { alertname: HookwellCatchUpFailing, eval_time: 0m }
      - alertname: HookwellCatchUpFailing
        eval_time: 3m
        exp_alerts:
          - exp_labels: { severity: warning, source: billing }
            exp_annotations:
              summary: "The catch-up of billing is failing or overdue. `hookwell doctor` says why."

  - name: other trouble alerts, and so does a check that cannot run
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="not_checked",about="pipeline"}', values: 1x10 }
      - { series: 'hookwell_findings{code="entity_failing",about="kyc"}', values: 5x10 }
      - { series: 'hookwell_findings{code="handler_paused",about="mail"}', values: 1x10 }
    alert_rule_test:
      - { alertname: HookwellOtherTrouble, eval_time: 3m }
      - alertname: HookwellOtherTrouble
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, code: entity_failing, about: kyc }
            exp_annotations:
              summary: "The checks have found entity_failing. `hookwell doctor` says what to do."
      - alertname: HookwellChecksAbsent
        eval_time: 2m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "The checks cannot run. Check that a worker or admin runs with --ops-port, and that Postgres answers."

  - name: the loss of every check alerts
    interval: 1m
    input_series:
      - { series: 'hookwell_findings{code="ok"}', values: 1x5 stale }
    alert_rule_test:
      - { alertname: HookwellChecksAbsent, eval_time: 5m }
      - alertname: HookwellChecksAbsent
        eval_time: 13m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "The checks cannot run. Check that a worker or admin runs with --ops-port, and that Postgres answers."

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
              summary: "charge has 2 dead runs. Fix the cause, then replay them."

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
