---
# For the metrics of `gpuprov apply --monitor`. Name this file under rule_files.
groups:
  - name: gpuprov
    rules:
      - alert: GpuHostUnfit
        expr: gpuprov_fit == 0
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is not fit for jobs; run `gpuprov check` there"
      - alert: GpuNeedsAction
        expr: gpuprov_gpu_action == 1
        labels: {severity: critical}
        annotations:
          summary: "The GPU at {{ $labels.gpu }} on {{ $labels.instance }} needs this: {{ $labels.action }}"
      - alert: GpuStackNeedsUpkeep
        expr: gpuprov_findings{cause=~"drift|next-boot",severity="error"} > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has {{ $labels.cause }}; run `gpuprov repair`"
      - alert: GpuThrottled
        expr: gpuprov_findings{cause="gpu-throttled"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Heat or power has held back a GPU on {{ $labels.instance }} for 15 minutes"
      - alert: GpuLinkErrors
        expr: count_over_time(gpuprov_findings{cause=~"link-degraded|cluster-network",severity!="info"}[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A link on {{ $labels.instance }} has had trouble in the last hour"
      - alert: GpuRemapsRows
        expr: increase(gpuprov_gpu_rows_uncorrected_total[1w]) > 1
        labels: {severity: warning}
        annotations:
          summary: "The memory of the GPU at {{ $labels.gpu }} on {{ $labels.instance }} is decaying"
      - alert: GpuMonitorSilent
        expr: time() - gpuprov_last_check_timestamp_seconds > 1200
        labels: {severity: warning}
        annotations:
          summary: "gpuprov has not checked {{ $labels.instance }} for 20 minutes"
