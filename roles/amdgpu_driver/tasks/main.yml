---
# The plan hands each task only what is due, for `present` and `absent` alike.
- name: Plan AMD's driver, take the lock, and write the receipt ahead
  gpuprov.stack.step:
    phase: plan
    role: amdgpu_driver
  register: __gpuprov_step

- name: Run the site's hook and set up apt's sources first
  ansible.builtin.include_tasks: "{{ role_path }}/../../playbooks/tasks/prepare.yml"
  when: __gpuprov_step.prepare

- name: Change the host, or else put it back
  block:
    - name: Clear DKMS entries that have lost their sources
      gpuprov.stack.commands:
        job: "{{ __gpuprov_step.work.early }}"
        only: [rm]

    # Unlike the apt module, this outlasts a lost connection, keeps to the trial, and can be undone with no network.
    - name: Install the firmware, or the kernel headers and amdgpu-dkms with its module
      gpuprov.stack.packages:
        job: "{{ __gpuprov_step.work.packages }}"
      throttle: "{{ __gpuprov_step.throttle | default(0) }}"

    - name: Queue DKMS's signing key for Secure Boot
      gpuprov.stack.enrol:
        job: "{{ __gpuprov_step.work.enrol }}"

    - name: Load the module
      gpuprov.stack.commands:
        job: "{{ __gpuprov_step.work.late }}"
        only: [ldconfig, modprobe, systemctl]

    - name: Record the result in the receipt
      gpuprov.stack.step:
        phase: commit
        role: amdgpu_driver
      notify: "{{ __gpuprov_step.notify }}"
  rescue:
    - name: Roll back
      ansible.builtin.include_tasks: "{{ role_path }}/../../playbooks/tasks/roll_back.yml"

- name: Verify the result
  ansible.builtin.import_tasks: verify.yml
