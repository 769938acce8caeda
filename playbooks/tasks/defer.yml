---
- name: Ask whether the host was left for its own turn
  gpuprov.stack.step:
    phase: defer
  register: __gpuprov_turn
  when: gpuprov_serial is not defined and ansible_play_hosts_all | length > 1

- name: Queue the host
  ansible.builtin.group_by:
    key: gpuprov_deferred
  changed_when: false
  when: __gpuprov_turn.deferred | default(false)
