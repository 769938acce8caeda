---
- name: Repair the drift
  hosts: lab
  gather_facts: false
  roles:
    - role: gpuprov.stack.gpu_settings
      gpuprov_state: repaired
