---
- name: See that the role has left nothing
  hosts: lab
  gather_facts: false
  tasks:
    - name: The card is whole
      ansible.builtin.command: grep -x SPX /sys/bus/pci/devices/0000:01:00.0/current_compute_partition
      changed_when: false

    - name: It has its own power limit
      ansible.builtin.command: grep -x 750000000 /sys/bus/pci/devices/0000:01:00.0/hwmon/hwmon2/power1_cap
      changed_when: false

    - name: No script, unit or rule is left
      ansible.builtin.command: find /etc /usr/local -name '*gpuprov*'
      register: seen
      changed_when: false
      failed_when: seen.stdout | length > 0
