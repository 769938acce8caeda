---
- name: Converge
  hosts: lab
  gather_facts: false
  roles:
    - role: gpuprov.stack.gpu_settings
