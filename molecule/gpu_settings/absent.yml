---
- name: Take it all back
  hosts: lab
  gather_facts: false
  roles:
    - role: gpuprov.stack.gpu_settings
      gpuprov_state: absent
