#!/bin/sh
# For Slurm's HealthCheckProgram. It opens no GPU context, so it is safe beside running jobs.
report=$(/usr/local/bin/gpuprov check --no-compute --fail-on compute --timeout 30 2>&1) && exit
reason=$(echo "$report" | grep -m1 '^error\|^warning' || echo "$report" | tail -1)
scontrol update NodeName="$(hostname -s)" State=DRAIN Reason="gpuprov: $reason"
