---
- name: Work out the way back
  gpuprov.stack.step:
    phase: undo
  register: __gpuprov_step

- name: Go back
  block:
    - name: Undo the work
      ansible.builtin.import_tasks: "{{ role_path }}/../../playbooks/tasks/work.yml"
  always:
    - name: Look at the host again, and say why the step failed
      gpuprov.stack.step:
        phase: fail
        packages: "{{ __gpuprov_packages | default({}) }}"
