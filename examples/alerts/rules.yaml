# Prometheus alert rules for Ferry. Scrape every `ferry serve` in a job called `ferry`.
# Several processes can report the same figure, so the rules never add them up.
groups:
  - name: ferry-feeds
    rules:
      - alert: FerryRunRejected
        # The window spans a restart of the console, which counts what it missed.
        expr: max by (feed) (increase(ferry_runs_total{outcome="rejected"}[30m])) > 0
        labels: {severity: ticket}
        annotations: {summary: "A run of {{ $labels.feed }} was rejected"}
      - alert: FerryDeliveryLate
        expr: max by (feed) (ferry_feed_late) == 1
        labels: {severity: page}
        annotations: {summary: "{{ $labels.feed }} missed a delivery, and nothing has been accepted since"}
      - alert: FerryFeedStale
        # For feeds with no schedule; choose the feeds and the age.
        expr: max by (feed) (ferry_last_accepted_age_seconds) > 8 * 86400
        labels: {severity: ticket}
        annotations: {summary: "{{ $labels.feed }} has had no accepted run for {{ $value | humanizeDuration }}"}
      - alert: FerryTargetBehind
        expr: max by (feed, target) (ferry_target_lag_runs) > 0
        for: 15m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.target }} lacks {{ $value }} runs of {{ $labels.feed }}"}
      - alert: FerryAlertRaised
        expr: min by (feed, code) (ferry_last_alert_age_seconds) < 1800
        labels: {severity: ticket}
        annotations: {summary: "Ferry raised {{ $labels.code }} {{ $labels.feed }}"}

  - name: ferry-pipeline
    rules:
      - alert: FerryProcessDown
        expr: up{job="ferry"} == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} does not answer"}
      - alert: FerryKafkaUnreachable
        expr: ferry_kafka_up == 0
        for: 2m
        labels: {severity: page}
        annotations: {summary: "{{ $labels.instance }} cannot reach Kafka"}
      - alert: FerryStageDown
        expr: ferry_stage_up == 0
        for: 5m
        labels: {severity: page}
        annotations: {summary: "The {{ $labels.stage }} on {{ $labels.instance }} takes no work; /health says why"}
      - alert: FerryStageBehind
        expr: max by (stage) (ferry_stage_lag_records) > 1000
        for: 15m
        labels: {severity: ticket}
        annotations: {summary: "{{ $value }} records wait for the {{ $labels.stage }}"}
      - alert: FerryFeedMetricsAbsent
        expr: absent(ferry_runs_total)
        for: 10m
        labels: {severity: page}
        annotations: {summary: "No console reports on the feeds, so their alerts cannot fire"}
