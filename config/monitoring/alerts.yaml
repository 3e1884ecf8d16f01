groups:
  - name: shiftwork
    rules:
      - alert: ShiftworkRolloutStalled
        expr: max by (worker_namespace, worker_deployment, reason) (shiftwork_condition{type="Stalled"}) == 1
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: The rollout of {{ $labels.worker_namespace }}/{{ $labels.worker_deployment }} needs a person ({{ $labels.reason }}).
      - alert: ShiftworkWorkersUnavailable
        expr: max by (worker_namespace, worker_deployment) (shiftwork_hold{reason="WorkersUnavailable"}) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The current version of {{ $labels.worker_namespace }}/{{ $labels.worker_deployment }} lacks ready Pods.
      - alert: ShiftworkWorkerDeploymentFailing
        expr: >-
          max by (worker_namespace, worker_deployment) (shiftwork_condition{type="Ready"}) == 0
          unless on (worker_namespace, worker_deployment) shiftwork_condition{type=~"Progressing|Stalled"} == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.worker_namespace }}/{{ $labels.worker_deployment }} is neither ready nor progressing. Its Ready condition says why."
      - alert: ShiftworkWorkerDeploymentDegraded
        expr: max by (worker_namespace, worker_deployment, reason) (shiftwork_condition{type="Degraded"}) == 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Something beside the rollout of {{ $labels.worker_namespace }}/{{ $labels.worker_deployment }} is wrong ({{ $labels.reason }}).
      - alert: ShiftworkRolloutSlow
        expr: time() - max by (worker_namespace, worker_deployment) (shiftwork_rollout_start_timestamp_seconds) > 24 * 3600
        labels: {severity: info}
        annotations:
          summary: The rollout of {{ $labels.worker_namespace }}/{{ $labels.worker_deployment }} has run for over a day.
      - alert: ShiftworkVersionsPileUp
        expr: max by (worker_namespace, worker_deployment) (shiftwork_versions{state="Draining"}) > 20
        for: 1h
        labels: {severity: info}
        annotations:
          summary: Pinned workflows keep {{ $value }} old versions of {{ $labels.worker_namespace }}/{{ $labels.worker_deployment }} running.
      - alert: ShiftworkTemporalCallsFailing
        expr: >-
          sum(rate(shiftwork_temporal_calls_total{outcome=~"unreachable|denied"}[15m]))
          / sum(rate(shiftwork_temporal_calls_total[15m])) > 0.25
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of the operator's calls to Temporal are denied or get no answer.
      - alert: ShiftworkPluginDown
        expr: min by (plugin) (shiftwork_plugin_up) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Plugin {{ $labels.plugin }} is down, so new versions that need it wait. The operator's log says why.
      - alert: ShiftworkWebhookCertificateExpiring
        expr: min(shiftwork_webhook_certificate_expiry_timestamp_seconds) - time() < 7 * 24 * 3600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The webhook's certificate is missing, or expires within a week.
      - alert: ShiftworkNoLeader
        expr: max by (name) (leader_election_master_status{name=~".*shiftwork.*"}) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica holds the lease {{ $labels.name }}. Workers keep running, and no rollout moves.
      - alert: ShiftworkDown
        expr: absent(shiftwork_build_info)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: No Shiftwork operator is being scraped.
