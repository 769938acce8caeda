---
# Only the roles that have work are run, so a host that needs nothing costs one visit.
- name: Plan every role that the tags select
  gpuprov.stack.step:
    phase: survey
  register: __gpuprov_step
  tags: [always]

- name: Set up apt's sources
  ansible.builtin.include_role: {name: gpuprov.stack.repositories, apply: {tags: [always]}}
  when: "'repositories' in __gpuprov_step.due"
  tags: [repositories]

- name: Set up NVIDIA's driver
  ansible.builtin.include_role: {name: gpuprov.stack.nvidia_driver, apply: {tags: [always]}}
  when: "'nvidia_driver' in __gpuprov_step.due"
  tags: [nvidia_driver]

- name: Set up the CUDA toolkit
  ansible.builtin.include_role: {name: gpuprov.stack.cuda, apply: {tags: [always]}}
  when: "'cuda' in __gpuprov_step.due"
  tags: [cuda]

- name: Set up AMD's driver
  ansible.builtin.include_role: {name: gpuprov.stack.amdgpu_driver, apply: {tags: [always]}}
  when: "'amdgpu_driver' in __gpuprov_step.due"
  tags: [amdgpu_driver]

- name: Set up ROCm
  ansible.builtin.include_role: {name: gpuprov.stack.rocm, apply: {tags: [always]}}
  when: "'rocm' in __gpuprov_step.due"
  tags: [rocm]

- name: Set up access to the GPUs
  ansible.builtin.include_role: {name: gpuprov.stack.gpu_access, apply: {tags: [always]}}
  when: "'gpu_access' in __gpuprov_step.due"
  tags: [gpu_access]

- name: Set the cards
  ansible.builtin.include_role: {name: gpuprov.stack.gpu_settings, apply: {tags: [always]}}
  when: "'gpu_settings' in __gpuprov_step.due"
  tags: [gpu_settings]

- name: Set up the frameworks
  ansible.builtin.include_role: {name: gpuprov.stack.frameworks, apply: {tags: [always]}}
  when: "'frameworks' in __gpuprov_step.due"
  tags: [frameworks]

- name: Set up containers
  ansible.builtin.include_role: {name: gpuprov.stack.containers, apply: {tags: [always]}}
  when: "'containers' in __gpuprov_step.due"
  tags: [containers]

- name: Set up the monitor
  ansible.builtin.include_role: {name: gpuprov.stack.monitor, apply: {tags: [always]}}
  when: "'monitor' in __gpuprov_step.due"
  tags: [monitor]

- name: Verify the host
  ansible.builtin.include_tasks: {file: verify.yml, apply: {tags: [always]}}
  when: __gpuprov_step.has_plan
  tags: [always]
