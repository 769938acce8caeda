---
- name: Take back what gpuprov changed
  hosts: "{{ gpuprov_hosts | default('all') }}"
  serial: "{{ gpuprov_serial | default(0) }}"
  gather_facts: false
  become: true
  vars:
    gpuprov_state: absent
    __gpuprov_every_role: true
  roles:
    - {role: gpuprov.stack.monitor, tags: [monitor]}
    - {role: gpuprov.stack.containers, tags: [containers]}
    - {role: gpuprov.stack.frameworks, tags: [frameworks]}
    - {role: gpuprov.stack.gpu_settings, tags: [gpu_settings]}
    - {role: gpuprov.stack.gpu_access, tags: [gpu_access]}
    - {role: gpuprov.stack.rocm, tags: [rocm]}
    - {role: gpuprov.stack.amdgpu_driver, tags: [amdgpu_driver]}
    - {role: gpuprov.stack.cuda, tags: [cuda]}
    - {role: gpuprov.stack.nvidia_driver, tags: [nvidia_driver]}
    - {role: gpuprov.stack.repositories, tags: [repositories]}
