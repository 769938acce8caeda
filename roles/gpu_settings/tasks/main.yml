---
# The plan hands each task only what is due, for `present` and `absent` alike.
- name: Plan the cards' settings, take the lock, and write the receipt ahead
  gpuprov.stack.step:
    phase: plan
    role: gpu_settings
  register: __gpuprov_step

- name: Run the site's hook first
  ansible.builtin.include_tasks: "{{ role_path }}/../../playbooks/tasks/prepare.yml"
  when: __gpuprov_step.prepare

- name: Change the host, or else put it back
  block:
    # Only for `repaired`, with gpu-reset in gpuprov_allow.
    - name: Reset idle cards that have a fault
      gpuprov.stack.reset:
        job: "{{ __gpuprov_step.work.resets }}"

    - name: Disable gpuprov-settings.service, when the settings go
      ansible.builtin.systemd_service:
        name: "{{ __unit }}"
        enabled: false
      loop: "{{ __gpuprov_step.work.disable }}"
      loop_control:
        loop_var: __unit
      register: __gpuprov_unit
      failed_when: __gpuprov_unit is failed and 'Could not find' not in __gpuprov_unit.msg

    - name: Remove the files of settings that are no longer wanted
      gpuprov.stack.restore:
        job: "{{ __gpuprov_step.work.restore }}"

    # /etc/modprobe.d/gpuprov-settings.conf; /usr/local/lib/gpuprov/set-gpus, with its unit and its udev rule
    - name: Write the module's options, and the script that sets the cards at each boot
      ansible.builtin.copy:
        src: "{{ __file.src }}"
        dest: "{{ __file.dest }}"
        owner: root
        group: root
        mode: "{{ __file.mode }}"
      loop: "{{ __gpuprov_step.work.write }}"
      loop_control:
        loop_var: __file
        label: "{{ __file.dest }}"

    - name: Enable gpuprov-settings.service
      ansible.builtin.systemd_service:
        name: "{{ __unit }}"
        enabled: true
        masked: false
      loop: "{{ __gpuprov_step.work.enable }}"
      loop_control:
        loop_var: __unit
      register: __gpuprov_unit
      failed_when: __gpuprov_unit is failed and 'Could not find' not in __gpuprov_unit.msg

    # The shell runs nvidia-smi, or writes to amdgpu's files in /sys, as that script does.
    - name: Set the cards now, and describe them to CDI again
      gpuprov.stack.commands:
        job: "{{ __gpuprov_step.work.late }}"
        only: [update-initramfs, systemctl, udevadm, touch, sh]

    - name: Record the result in the receipt
      gpuprov.stack.step:
        phase: commit
        role: gpu_settings
      notify: "{{ __gpuprov_step.notify }}"
  rescue:
    - name: Roll back
      ansible.builtin.include_tasks: "{{ role_path }}/../../playbooks/tasks/roll_back.yml"

- name: Verify the result
  ansible.builtin.import_tasks: verify.yml
