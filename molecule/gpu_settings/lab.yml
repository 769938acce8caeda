---
debian:
  cards: ["1002:74a1"]
  files:
    /srv/standin/pci/0000:01:00.0/current_compute_partition: "SPX\n"
    /srv/standin/pci/0000:01:00.0/available_compute_partition: "SPX, DPX, QPX, CPX\n"
    /srv/standin/pci/0000:01:00.0/hwmon/hwmon2/power1_cap: "750000000\n"
    /srv/standin/pci/0000:01:00.0/hwmon/hwmon2/power1_cap_max: "750000000\n"
  variables:
    gpuprov_partition: CPX
    gpuprov_power_limit: 600
