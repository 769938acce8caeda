---
- name: Look at the host, without gpuprov's help
  hosts: lab
  gather_facts: false
  tasks:
    - name: The card is partitioned
      ansible.builtin.command: grep -x CPX /sys/bus/pci/devices/0000:01:00.0/current_compute_partition
      changed_when: false

    - name: It has its power limit
      ansible.builtin.command: grep -x 600000000 /sys/bus/pci/devices/0000:01:00.0/hwmon/hwmon2/power1_cap
      changed_when: false

    - name: The unit that brings them back is enabled
      ansible.builtin.command: systemctl is-enabled gpuprov-settings.service  # noqa: command-instead-of-module
      changed_when: false
