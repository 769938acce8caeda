---
- name: Take the role's main effect out
  hosts: lab
  gather_facts: false
  tasks:
    - name: Make the card whole again, as a reset of its driver does
      ansible.builtin.shell: echo SPX > /sys/bus/pci/devices/0000:01:00.0/current_compute_partition
      changed_when: true

- name: See that the verifier notices
  ansible.builtin.import_playbook: ../shared/verifier_fails.yml
