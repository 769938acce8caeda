---
# ansible-playbook -i hosts.yml examples/slurm/gres.yml
# slurm.conf also needs GresTypes=gpu, and each node's Gres=gpu:TYPE:COUNT.
- name: Look at the cards, which sets ansible_facts.gpuprov
  ansible.builtin.import_playbook: gpuprov.stack.check

- name: Describe them to Slurm
  hosts: "{{ gpuprov_hosts | default('all') }}"
  gather_facts: true
  gather_subset: [processor]
  become: true
  tasks:
    - name: Write gres.conf
      ansible.builtin.template:
        src: gres.conf.j2
        dest: "{{ slurm_folder | default('/etc/slurm') }}/gres.conf"
        owner: root
        group: root
        mode: "0644"
