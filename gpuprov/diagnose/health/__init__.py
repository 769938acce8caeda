"""Whether the hardware is fit for jobs, from counters and logs alone. Each part has `faults(host)`."""
