---
- name: Run the site's hook before a driver change
  ansible.builtin.include_tasks: "{{ __gpuprov_due.hook }}"
  when: __gpuprov_due.hook | length > 0

- name: Begin the step, or in check mode show what it would change
  gpuprov.stack.step:
    phase: begin
    step: "{{ __gpuprov_due.role }}"
  register: __gpuprov_step

- name: List the changes
  ansible.builtin.debug:
    msg: "{{ __gpuprov_step.changes }}"

- name: Change the host, or else put it back
  when: not ansible_check_mode
  block:
    - name: Do the work
      ansible.builtin.import_tasks: "{{ role_path }}/../../playbooks/tasks/work.yml"

    - name: Record the result
      gpuprov.stack.step:
        phase: commit
        step: "{{ __gpuprov_due.role }}"
        packages: "{{ __gpuprov_driver if __gpuprov_step.disruptive else __gpuprov_packages }}"
        venvs: "{{ __gpuprov_venvs.results }}"
  rescue:
    - name: Roll back
      ansible.builtin.include_tasks: "{{ role_path }}/../../playbooks/tasks/roll_back.yml"
