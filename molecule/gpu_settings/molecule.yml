---
prerun: false
dependency: {name: galaxy, enabled: false}
ansible:
  env:
    ANSIBLE_COLLECTIONS_PATH: ${MOLECULE_PROJECT_DIRECTORY}/dev
    ANSIBLE_PIPELINING: "1"
  playbooks:
    create: ../shared/create.yml  # boots the hosts of lab.yml
    destroy: ../shared/destroy.yml
scenario:
  test_sequence:
    - destroy
    - create
    - check
    - verify verify_absent.yml  # check mode has changed nothing
    - converge
    - idempotence
    - verify
    - side_effect  # a drift, which verify.yml must notice
    - side_effect repair.yml
    - verify
    - side_effect absent.yml
    - verify verify_absent.yml
    - destroy
