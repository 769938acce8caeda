---
- name: Look at the cards' settings, and at what keeps them
  gpuprov.stack.step:
    phase: verify
    role: gpu_settings
  register: __gpuprov_verdict

- name: Reboot and hand the host back, if that was asked for
  ansible.builtin.include_tasks: "{{ role_path }}/../../playbooks/tasks/finish.yml"
  when: __gpuprov_verdict.reboot or __gpuprov_verdict.after_hook | length > 0

- name: Verify that the cards have their settings
  ansible.builtin.assert:
    that: __gpuprov_verdict.passed
    success_msg: "{{ __gpuprov_verdict.checked }}"
    fail_msg: "{{ __gpuprov_verdict.msg }}"
